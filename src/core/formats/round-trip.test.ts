import { read as readBook, utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { forecastBreaks } from '../pipes/forecast';
import { DEFAULT_RISK_SETTINGS } from '../pipes/settings';
import { townTables } from '../sample/files';
import { crsFrom, numberColumn, tableOf, textColumn } from '../table/table';
import { cells, fileOf, open, read, runner } from '../tables.fixture';
import { withOpened } from './gdal/dataset';
import { loadGdal } from './gdal/engine';
import { writeTable } from './registry';
import { unzip } from './zip';

const FORMATS = ['csv', 'xlsx', 'geojson', 'gpkg', 'zip', 'kml'];
const { 'pipes.geojson': pipes, 'breaks.csv': breaks } = townTables({ pipes: 900, years: 25, seed: 2 });
const saved = (table, format, options) => writeTable(table, `a.${format}`, options);
const text = async (table) => new TextDecoder().decode(await saved(table, 'csv'));
const zipped = (files, prefix = '') =>
  zipSync(Object.fromEntries(files.map(({ name, bytes }) => [prefix + name, bytes])));

test.each(FORMATS)('any words and numbers survive %s', (format) => {
  const word = fc.stringMatching(/^[a-zA-Zốđ管]([a-z0-9ốđ管 ,;"'<>&=]{0,12}[a-z])?$/u).map((value) => `w${value}`);
  const row = fc.tuple(
    word,
    fc.integer({ min: -1e8, max: 1e8 }).map((value) => value / 100),
    fc.integer({ min: 0, max: 999 }).map((id) => `00${id}`),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 2, maxLength: 8 }), async (rows) => {
      const columns = [
        textColumn('code', rows.length, (at) => rows[at][2]),
        textColumn('words', rows.length, (at) => rows[at][0]),
        numberColumn(
          'amount',
          rows.map(([, amount]) => amount),
        ),
      ];
      const table = await open(`a.${format}`, await saved(tableOf('a', 'a', rows.length, columns), format));
      expect(
        rows.map((_, at) => [cells(table, 'words')[at], Number(cells(table, 'amount')[at]), cells(table, 'code')[at]]),
      ).toEqual(rows);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('exported text stays text', async () => {
  const values = ['=1+1', '@SUM(A1)', '-2+3', '-5.5', '<img src=x>', 'a;=b'];
  const table = tableOf('a', 'a', values.length, [textColumn('=note', values.length, (row) => values[row])]);
  expect((await text(table)).split('\n')).toEqual([
    "'=note",
    "'=1+1",
    "'@SUM(A1)",
    "'-2+3",
    '-5.5',
    '<img src=x>',
    '"a;=b"',
    '',
  ]);
  expect(
    Object.values(readBook(await saved(table, 'xlsx')).Sheets.a)
      .filter((cell) => cell.v)
      .map(({ t, f }) => [t, f]),
  ).toEqual(new Array(7).fill(['s', undefined]));
  expect(
    /<description>.*<\/description>/.exec(
      new TextDecoder()
        .decode(await saved(table, 'kml'))
        .split('\n')
        .find((line) => line.includes('img')),
    )[0],
  ).toContain('&amp;lt;img');
});

test('an archive that would unpack past the limit is refused from its listing', async () => {
  const bytes = Buffer.from(zipSync({ 'a.csv': [new Uint8Array(10), { level: 0 }] }));
  bytes.writeUInt32LE(3e9, bytes.indexOf('PK\x01\x02') + 24);
  for (const name of ['a.zip', 'a.xlsx', 'a.kmz']) await expect(open(name, bytes)).rejects.toThrow(/MB once unzipped/);
});

function workbook(rows, bookType, change = () => {}) {
  const book = utils.book_new(utils.aoa_to_sheet(rows), 'Sheet');
  change(book);
  return new Uint8Array(write(book, { type: 'array', bookType }));
}

test.each(['xlsx', 'xls'])('%s dates are read in either date system, and merged cells fill down', async (type) => {
  const rows = [
    ['dma', 'date'],
    ['North', { t: 'n', v: 43831.25, z: 'dd/mm/yyyy' }],
    [null, { t: 'n', v: 43832, z: 'm/d/yy' }],
  ];
  const table = await open(
    `a.${type}`,
    workbook(rows, type, (book) => Object.assign(book.Sheets.Sheet, { '!merges': [utils.decode_range('A2:A3')] })),
  );
  expect([cells(table, 'dma'), cells(table, 'date')]).toEqual([
    ['North', 'North'],
    ['2020-01-01T06:00:00', '2020-01-02'],
  ]);
  const mac = workbook(rows, 'xlsx', (book) => Object.assign(book, { Workbook: { WBProps: { date1904: true } } }));
  expect(cells(await open('a.xlsx', mac), 'date')[1]).toBe('2024-01-03');
});

/** The sample's pipes as GDAL itself would save them. */
async function converted(name, flags) {
  const files = [fileOf('a.gpkg', await saved(pipes, 'gpkg'))];
  return withOpened({ name: 'a.gpkg', files, driver: { name: 'GPKG', label: 'GeoPackage' } }, (gdal, dataset) =>
    gdal.translate(dataset, name, flags),
  );
}

async function geodatabase() {
  await converted('../a.gdb', ['-f', 'OpenFileGDB']);
  const gdal = await loadGdal();
  return gdal.namesIn('/input/a.gdb').map((name) => fileOf(name, gdal.module.FS.readFile(`/input/a.gdb/${name}`)));
}

test('a Shapefile in Windows-1258 keeps its last letter', async () => {
  const [shp, ...companions] = unzip(
    fileOf(
      'a.zip',
      await saved(
        tableOf(
          'a',
          'a',
          1,
          [textColumn('material', 1, () => 'xxxxxxxxx')],
          (await open('a.csv', 'lon,lat\n1,2')).geometry,
        ),
        'zip',
      ),
    ),
  ).sort((a) => (a.name.endsWith('shp') ? -1 : 1));
  const dbf = Buffer.from(companions.find(({ name }) => name.endsWith('dbf')).bytes);
  iconv.encode('Như\u0323a PVC', 'windows-1258').copy(dbf, dbf.indexOf('xxxxxxxxx'));
  const others = companions.filter(({ name }) => !/dbf|cpg/.test(name));
  expect(
    cells(
      await open(shp.name, shp.bytes, { companions: [...others, fileOf('a.dbf', dbf), fileOf('a.cpg', '1258')] }),
      'material',
    ),
  ).toEqual(['Nhựa PVC']);
});

describe('the sample town, saved again', () => {
  const rank = async (pipeTable, breakTable = breaks) =>
    forecastBreaks((await read(pipeTable, breakTable)).records, DEFAULT_RISK_SETTINGS, runner);
  const original = rank(pipes);
  const european = (lines) =>
    lines.replace(/"[^"]*"|[^"]+/g, (part) =>
      part[0] === '"'
        ? part
        : part
            .replaceAll(',', ';')
            .replace(/(\d)\.(\d)/g, '$1,$2')
            .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3/$2/$1'),
    );
  const inVn2000 = { ...pipes, crs: crsFrom('9210') };

  test.each([
    ...FORMATS.map((format) => [
      format,
      async () => [
        await open(`a.${format}`, await saved(pipes, format)),
        await open(`b.${format}`, await saved(breaks, format)),
      ],
    ]),
    ['KMZ', async () => [await open('a.kmz', zipped([fileOf('doc.kml', await saved(pipes, 'kml'))]))]],
    ['a zipped geodatabase', async () => [await open('a.zip', zipped(await geodatabase(), 'data/a.gdb/'))]],
    [
      'UTF-16 with semicolons, decimal commas and day-first dates',
      async () =>
        Promise.all(
          [pipes, breaks].map(async (table) => open('a.csv', iconv.encode(european(await text(table)), 'utf-16'))),
        ),
    ],
    [
      'capitals and Vietnamese headers',
      async () => [
        await open(
          'a.csv',
          (await text(pipes))
            .toUpperCase()
            .replace(/.*/, 'Mã ống,MADMA,Tên đường,chucnang,vatlieu,coong,Chiều dài (m),namlapdat,dat,WKT'),
        ),
      ],
    ],
  ])('as %s, ranks identically', async (_, load) => {
    expect((await rank(...(await load()))).rate).toEqual((await original).rate);
  });

  test.each([
    ...['gpkg', 'zip', 'geojson'].map((format) => [
      `${format} in VN-2000`,
      async () => open(`a.${format}`, await saved(inVn2000, format, { sourceCrs: true })),
    ]),
    [
      'MapInfo',
      async () =>
        open(
          'a.zip',
          zipped(await converted('a.tab', ['-f', 'MapInfo File', '-t_srs', 'EPSG:32648', '-lco', 'ENCODING=CP1258'])),
        ),
    ],
  ])('as %s, lies in the same place and ranks closely', async (_, load) => {
    const table = await load();
    const { rate } = await original;
    expect(Math.max(...table.geometry.x.map((x, at) => Math.abs(x - pipes.geometry.x[at])))).toBeLessThan(1e-6);
    const gaps = (await rank(table)).rate.map((value, pipe) => Math.abs(Math.log(value / rate[pipe])));
    expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.08);
  });

  test('as DXF, keeps its lines on a plain plane', async () => {
    const [{ bytes }] = await converted('a.dxf', ['-f', 'DXF', '-select', '', '-t_srs', 'EPSG:9210']);
    const table = await open('a.dxf', bytes);
    expect([table.rowCount, table.crs]).toEqual([900, undefined]);
    expect((await open('a.dxf', bytes, { crs: 'EPSG:9210' })).geometry.x[5]).toBeCloseTo(pipes.geometry.x[5], 7);
  });
});
