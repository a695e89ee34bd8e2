// Files as people and spreadsheets save them, which must read as clean ones do or be refused with the cause.
import { expect, test } from 'vitest';
import { parseJsonFile } from '../formats/json-file';
import { readTrainingRows } from '../lab/training-rows';
import { PIPE_ROLES } from '../pipes/records/roles';
import { exposureOf } from '../renewal/consequence/exposure';
import { shutPipes } from '../renewal/consequence/hydraulics';
import { networkOf } from '../renewal/consequence/network';
import { costFileSchema } from '../renewal/settings';
import { readMeasured } from '../structures/measured';
import { TableReader } from '../table/reader';
import { nameScore } from '../table/roles';
import { splitHeader } from '../table/units';
import { cells, csv, fileOf, open, read, runner } from '../tables.fixture';
import { msg } from '../wording/message';
import { translate } from '../wording/translate';
import { combineExports } from './updates/combine';

const readerOf = async (text) => new TableReader(await csv(text));
const namesOf = (table) => table.columns.map(({ name }) => name);
const RECORDS = ['P3,12,no', 'P4,7,yes', 'P5,30,no', 'P6,4,no', 'P7,9,no', 'P8,15,yes'];

test.each(['NaN', 'n/a', '#DIV/0!', 'Infinity', 'about 12', ''])(
  'first records with "%s" for their only number are no header',
  async (cell) => {
    const lines = ['Meters,,', 'pipe_id,customers,critical', `P1,${cell},yes`, `P2,${cell},no`, ...RECORDS];
    const table = await csv(lines.join('\n'));
    expect(namesOf(table)).toEqual(['pipe_id', 'customers', 'critical']);
    expect(cells(table, 'pipe_id').slice(0, 3)).toEqual(['P1', 'P2', 'P3']);
  },
);

test('a first record with no length is no header, however full it is', async () => {
  const table = await csv(
    'id,street,material,length\nA1,Elm St,PVC,\nA2,Oak St,CI,20\nA3,Ash St,PVC,5\nA4,Fir St,CI,8',
  );
  expect([namesOf(table), table.rowCount]).toEqual([['id', 'street', 'material', 'length'], 4]);
});

test('a unit in both the name and a row of units leaves the name as clear', () => {
  expect(splitHeader('length_ft (ft)')).toEqual({ words: ['length'], unit: 'ft' });
  expect(nameScore('length_m (m)', PIPE_ROLES.length_m)).toBe(nameScore('length_m', PIPE_ROLES.length_m));
});

test.each([
  ['date,f1_hz\n43876,2.9\n43845,3', ['2020-01-15', '2020-02-15']],
  ['date,time,f1_hz\n2020-01-15,14:00,2.9\n2020-01-15,09:00,3', ['2020-01-15', '2020-01-15']],
  ['record,f1_hz\n43876,3\n43845,2.9', ['43876', '43845']],
])('the earliest frequencies come first, if they are dated: %j', async (text, expected) => {
  const { labels, modes } = readMeasured(await readerOf(text));
  expect([labels, [...modes[0].hertz]]).toEqual([expected, [3, 2.9]]);
});

test.each(['\n', '\r\n', '\r'])('a hydraulic model with %j between its lines is solved', async (end) => {
  const lines = [
    '[JUNCTIONS]',
    'a 0 4',
    '[RESERVOIRS]',
    'r 40',
    '[PIPES]',
    'p r a 100 200 100',
    '[OPTIONS]',
    'Units LPS',
  ];
  const unserved = await shutPipes.run({ name: 'a.inp', text: lines.join(end), groups: [['p']] });
  expect(unserved).toEqual([expect.closeTo(4, 2)]);
});

async function exposureWith(customers) {
  const { records, sides } = await read('pipe_id,length_m\nP1,10\nP2,20', 'pipe_id,date\nP1,2020-01-01');
  return exposureOf(networkOf(records.pipes), { register: sides.pipes, customers: await readerOf(customers) }, runner);
}

test('a customer record with no number counts as one, and the plan says so', async () => {
  const { customers, basis } = await exposureWith('pipe_id,customers\nP1,n/a\nP2,30\nP2,5');
  expect([...customers]).toEqual([1, 35]);
  expect(basis.map(translate).join(' ')).toMatch(/give no number: 1 customer record/);
});

test('a table with only a header is called that', async () => {
  const NO_ROWS = /table\.csv has a header but no rows/;
  await expect(exposureWith('pipe_id,customers')).rejects.toThrow(NO_ROWS);
  const lab = await readerOf('length,cost');
  expect(() => readTrainingRows(lab, { target: 'cost' })).toThrow(NO_ROWS);
  const exports = [await csv('pipe_id,length_m\nP1,10'), await csv('pipe_id,length_m')];
  const { table } = combineExports(exports, { roles: PIPE_ROLES, form: 'log' });
  expect(table.rowCount).toBe(1);
  expect(table.notes.map(translate).join(' ')).toMatch(NO_ROWS);
});

test.each([
  ['{\n  "currency": "EUR",\n  "costs": {\n    "repair": NaN\n  }\n}', /near line 4/],
  ['{\n  "currency": "EUR",\n  "costs": {},\n}', /near line 4/],
  ['// Prices for this year\n{ "costs": {} }', /near line 1/],
  ['', /is empty/],
])('faulty JSON is refused with the line: %j', async (text, message) => {
  await expect(parseJsonFile(fileOf('a.json', text), costFileSchema, msg`a structure`)).rejects.toThrow(message);
  await expect(open('a.geojson', text)).rejects.toThrow(message);
});
