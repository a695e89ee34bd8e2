import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { boundsOf } from '../geometry/geometry';
import { shapeLengths } from '../geometry/measure';
import { BREAK_ROLES } from '../pipes/records/roles';
import { appendTables } from '../table/append';
import { cells, csv, open } from '../tables.fixture';

const ROWS = [
  ['id', 'length', 'note'],
  ['007', '12.5', 'a'],
  ['8', '3', 'b'],
  ['9', '40', 'c'],
];
const joined = (separator, end = '\n') => ROWS.map((row) => row.join(separator)).join(end);

test.each([
  ['semicolons and CR', joined(';', '\r')],
  ['tabs and CRLF', `${joined('\t', '\r\n')}\r\n`],
  ['a declared separator', `sep=|\n${joined('|')}`],
  ['a byte-order mark', `\ufeff${joined(',')}`],
  ['titles and metadata', `Pipe list, by hand\nExported,2024-01-05,\n\n${joined(',')}`],
  ['blank rows, a total and a footnote', `${joined(',', '\n,,\n')}\nTotal,55.5,\n\nPrinted on Monday`],
  ['a repeated header', joined(',').replace('\n8', '\nid,length,note\n8')],
  ['a trailing separator', `${joined(',', ',\n')},`],
])('a table with %s reads as a clean one', async (_, text) => {
  const table = await csv(text);
  expect(table.columns.map(({ name }) => [name, ...cells(table, name)])).toEqual(
    ROWS[0].map((_name, at) => ROWS.map((row) => row[at])),
  );
});

test('a row of units joins the header, and a header of years is still a header', async () => {
  expect((await csv('id,length\n,ft\n1,3\n2,4')).columns.map(({ name }) => name)).toEqual(['id', 'length (ft)']);
  expect((await csv('Id;2014;2015\r1;0;0\r2;0;1')).columns.map(({ name }) => name)).toEqual(['Id', '2014', '2015']);
});

test('rows keep the numbers that the user would see, and one with surplus cells is marked', async () => {
  const table = await csv('Title\nid,length\n1,3\n\n2,4,5\n3,6\n4,7\n5,8');
  expect([...table.lines]).toEqual([3, 5, 6, 7, 8]);
  expect([...table.misaligned]).toEqual([1]);
});

test.each([
  ['utf-8', 'Đường số 9'],
  ['utf-16', 'Đường số 9'],
  ['windows-1252', 'Rue du Château, côté école'],
  ['gbk', '球墨铸铁管道，人民路'],
])('%s is detected, even far into the file', async (encoding, street) => {
  const padding = encoding.startsWith('utf') ? '1,plain street\n'.repeat(20_000) : '';
  expect(
    cells(await open('a.csv', iconv.encode(`id,street\n${padding}2,"${street}"`, encoding)), 'street').at(-1),
  ).toBe(street);
});

test('Windows-1258 is detected and composed, and TCVN can be chosen', async () => {
  const typed = 'id,street\n1,Đươ\u0300ng Nguyê\u0303n Văn Lươ\u0323ng, phươ\u0300ng sô\u0301 sáu'.replace(', p', ' p');
  expect(cells(await open('a.csv', iconv.encode(typed, 'windows-1258')), 'street')).toEqual([
    'Đường Nguyễn Văn Lượng phường số sáu',
  ]);
  expect(
    cells(await open('a.csv', Buffer.from('id,street\n1,Gß VÊp', 'latin1'), { encoding: 'tcvn' }), 'street'),
  ).toEqual(['Gò Vấp']);
});

test.each([
  ['a.csv', '', /a\.csv is empty/],
  ['a.csv', 'id,note\n1,"open\n2,b', /unclosed quote in row 2/],
  ['a.csv', new Uint8Array(400).map((_, at) => at % 7), /not a text table/],
  ['a.csv', `${'a,'.repeat(1001)}b\n1`, /limit of 1,000 columns/],
  ['a.geojson', '{"type": "Topology"}', /not valid GeoJSON/],
  ['a.pdf', '%PDF', /not a kind of file/],
  ['a.gpkg', 'nonsense', /cannot be read as a GeoPackage/],
  ['a.zip', 'PKnonsense', /damaged/],
  ['a.kml', '<kml><Placemark>', /not valid KML/],
  ['a.inp', '[PIPES]\n1 a b long 6', /Line 2 of a\.inp.*"long"/],
])('%s that is no use is refused by name', (name, content, message) =>
  expect(open(name, content)).rejects.toThrow(message),
);

test('projected numbers are never taken for degrees, and 0,0 is no position', async () => {
  const plain = await csv('id,x,y\n1,600000,1190000\n2,0,0');
  expect([plain.crs, plain.geometry.geographic, [...plain.geometry.kinds]]).toEqual([undefined, false, [1, 0]]);
  const geojson = await open(
    'a.geojson',
    '{"type":"LineString","coordinates":[["600000",1190000,5],[600003,1190004,5]]}',
  );
  expect([geojson.crs, [...shapeLengths(geojson.geometry)]]).toEqual([undefined, [5]]);
});

test('lengths are true metres on the ellipsoid', async () => {
  const { geometry } = await csv('wkt\n"LINESTRING (10 45, 10 45.01)"\n"MULTILINESTRING Z ((10 45 1, 10.01 45 9))"');
  // A degree at 45 north is 111,132 m of latitude and 78,847 m of longitude.
  expect(Array.from(shapeLengths(geometry), (metres) => Math.round(metres * 100))).toEqual([111_132, 78_847]);
});

test('VN-2000 gets its datum shift', async () => {
  const { geometry } = await open('a.csv', 'id,x,y\n1,601783.756,1190000', { crs: '9210' });
  // From native GDAL 3.6: gdaltransform -s_srs EPSG:9210 -t_srs EPSG:4326.
  expect(boundsOf(geometry)[0]).toBeCloseTo(106.6824437, 6);
  expect(boundsOf(geometry)[1]).toBeCloseTo(10.7593975, 6);
  await expect(open('a.csv', 'id,x,y\n1,601783,1190000', { crs: 'EPSG:999999' })).rejects.toThrow(
    /not a coordinate system/,
  );
});

test('an EPANET model in US units comes out in metres, with its vertices', async () => {
  const inp =
    '[pipes]\n;ID\n"P 1" a b 1000 6 100 ; main\nP2 b c 10 12 100\n[COORDINATES]\na 0 1\nb 4 1\n[VERTICES]\n"P 1" 0 4\n[OPTIONS]\nUnits';
  const us = await open('a.inp', `${inp} GPM`);
  expect(['pipe_id', 'length_m', 'diameter_mm'].map((name) => cells(us, name))).toEqual([
    ['P 1', 'P2'],
    ['304.8', '3.048'],
    ['152.4', '304.8'],
  ]);
  expect([...shapeLengths(us.geometry)]).toEqual([8, 0]);
  expect(cells(await open('a.inp', `${inp} LPS`), 'length_m')).toEqual(['1000', '10']);
});

test("ArcGIS's KML gives up the attributes in its descriptions", async () => {
  const description = '<![CDATA[<table><tr><td>MATERIAL</td><td>CI &amp; DI</td></tr></table>]]>';
  const table = await open(
    'a.kml',
    `<kml><Folder><name>Mains</name><Placemark><name>7</name><description>${description}</description></Placemark></Folder></kml>`,
  );
  expect([table.name, cells(table, 'Name'), cells(table, 'MATERIAL')]).toEqual(['Mains', ['7'], ['CI & DI']]);
});

test('files of one kind append by role and name, in any order of columns', async () => {
  const tables = await Promise.all([csv('pipe_id,date,crew\n1,2020-01-05,x'), csv('Break Date,PIPE_ID\n2021-02-06,2')]);
  const table = appendTables(tables, BREAK_ROLES, {});
  expect(['pipe_id', 'date', 'crew'].map((name) => cells(table, name))).toEqual([
    ['1', '2'],
    ['2020-01-05', '2021-02-06'],
    ['x', ''],
  ]);
});
