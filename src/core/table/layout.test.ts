import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isoDate, isoTime, yearOf } from '../calendar';
import { Dataset } from '../import/dataset';
import { rolesAs } from '../intake/kind-readers';
import { caseFile, cells, csv, fileOf, open, runner } from '../tables.fixture';
import { translate } from '../wording/translate';
import { columnType } from './profile';
import { TableReader } from './reader';

const openCase = (path, options) => open(caseFile(path).name, caseFile(path).bytes, options);
const notes = (table) => table.notes.map((note) => translate(note));

async function datesOf(values) {
  const table = await csv(['id;when', ...values.map((value, at) => `P${at};${value}`)].join('\n'));
  return [...new TableReader(table).dates(table.columns[1]).times];
}

test('a row full of data is no totals row', async () => {
  expect((await openCase('owner-called-total/pipes.csv')).rowCount).toBe(60);
  const log =
    'parameter,date,site,value\npH,2024-05-13,A,7.2\nTotal coliform,2024-05-13,A,0\nTotal coliform,2024-05-14,,';
  expect((await csv(log)).rowCount).toBe(3);
  expect((await csv('owner,id,length\nCity,1,10\nTotal Energies,2,20\nCity,3,30')).rowCount).toBe(3);
});

test.each(['Total', 'Tổng cộng', '合计', 'Total général', 'Suma', 'Total geral', 'Gesamt', 'Zone A total'])(
  'a totals row labelled %s is left out and quoted',
  async (label) => {
    const table = await csv(`id,material,size,length\nP1,PVC,100,10\nP2,CI,150,20\nP3,CI,150,5\n${label},,400,35`);
    expect([table.rowCount, notes(table)]).toEqual([3, [`Left out 1 totals row: "${label}".`]]);
  },
);

test('a footer does not hide the type of a column', async () => {
  const table = await openCase('footer-hides-dates/s.csv');
  expect([table.rowCount, columnType(table.columns[0])]).toEqual([10, 'date']);
  expect(notes(table)[0]).toContain('4 footnote rows: "Made by an app"');
});

test('a last record with nothing but its id is kept', async () => {
  expect((await csv('id,length\nP1,10\nP2,20\nP3,')).rowCount).toBe(3);
});

test.each(['#', '# of breaks'])('a header may start with %s', async (name) => {
  const table = await csv(`${name},pipe,length\n1,P1,10\n2,P2,20`);
  expect([table.columns[0].name, table.rowCount]).toEqual([name, 2]);
});

test('records that start with # are no comments', async () => {
  expect((await csv('id,material,length\nP1,PVC,5\n#A,PVC,\n#B,CI,\nP4,CI,20')).rowCount).toBe(4);
});

test('stray text in an archive is no layer, but a table in a .txt is', async () => {
  const archive = zipSync({
    'licence.txt': strToU8(
      'This data is provided as is, without warranty.\n"Use" is free, if you credit us, always.\n',
    ),
    'export.txt': strToU8('Exported by GIS\nAll went well\n'),
    'empty.txt': strToU8(''),
    'breaks.txt': strToU8('pipe\tdate\nP1\t2020-01-01\nP2\t2021-01-01'),
    'pipes.csv': strToU8('id,length\nP1,10'),
  });
  const { layers } = await Dataset.open([fileOf('all.zip', archive)], { runner });
  expect(layers.map(({ name }) => name)).toEqual(['breaks', 'pipes']);
  expect(notes(await layers[1].load(runner))[0]).toContain('"licence.txt"');
});

test('a .cpg may start with a byte-order mark', async () => {
  const companions = ['cpg', 'dbf', 'prj', 'shx'].map((extension) => caseFile(`cpg-with-bom/u.${extension}`));
  const table = await openCase('cpg-with-bom/u.shp', { companions });
  expect(table.columns.flatMap(({ name }) => cells(table, name))).toContain('Lê Lợi');
});

test('headers typed in a TCVN font take their roles', async () => {
  const table = await openCase('tcvn-xlsx-headers/tcvn.xlsx', { encoding: 'tcvn' });
  expect(Object.values(rolesAs('pipes', table)).filter(Boolean)).toHaveLength(6);
});

test.each([
  '5 December 2024',
  '5 thg 12, 2024',
  '2024年12月5日',
  'jeudi 5 déc. 2024',
  '5 de diciembre de 2024',
  '05/dez/2024',
  'Donnerstag, 5. Dezember 2024',
])('%s is a date', async (text) => {
  expect((await datesOf([text])).map(isoDate)).toEqual(['2024-12-05']);
});

test.each([
  [
    ['55', '07', '98', '00'],
    [1955, 2007, 1998, 2000],
  ],
  [
    ['25/03/29', '25/03/31'],
    [2029, 2031],
  ],
  [
    ['25/03/35', '25/03/55', '25/03/24'],
    [1935, 1955, 2024],
  ],
  [
    ['25/03/23', '25/03/28', '25/03/31', '25/03/33', '25/03/60'],
    [2023, 1928, 1931, 1933, 1960],
  ],
  [
    ['25/03/26', '25/03/62'],
    [2026, 1962],
  ],
])('two-digit years %j are settled by their column', async (values, years) => {
  expect((await datesOf(values)).map(yearOf)).toEqual(years);
});

test('digits for a date and hour are not taken for seconds since 1970', async () => {
  expect((await datesOf(['2024060211', '2024060212'])).map(isoTime)[0]).toBe('2024-06-02T11:00:00');
  expect((await datesOf(['1717326000', '1717329600'])).map(isoTime)[0]).toBe('2024-06-02T11:00:00');
});
