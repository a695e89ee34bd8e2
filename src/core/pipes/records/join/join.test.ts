import { expect, test } from 'vitest';
import { labelAt } from '../../../table/categories';
import { withAnswer } from '../../../table/mapping';
import { cells, csv, open } from '../../../tables.fixture';
import { translate } from '../../../wording/translate';
import { assembleNetwork } from '../assemble';
import { readRecords } from '../read-records';
import { joinTables } from './join';
import { canJoin } from './keys';
import { drawnShapes } from './reading';
import { placeJoined } from './shapes';

const lines = (header: string, count: number, row: (at: number) => string) =>
  [header, ...Array.from({ length: count }, (_, at) => row(at))].join('\n');

const MAINS = lines(
  'OBJECTID,pipe_id,ROADSEGMENTID,STATUS,material,Shape_Length',
  60,
  (at) => `${at + 1},P${at},${9000 + 7 * (at % 20)},ACTIVE,CI,35`,
);
const ROADS = lines(
  'OBJECTID,ROADSEGMENTID,STREET_LABEL,STATUS,LENGTH,STARTX,STARTY,ENDX,ENDY',
  60,
  (at) => `${at + 1},${9000 + 7 * at},Road ${at},ABANDONED,900,${546000 + at},4809000,${546000 + at},4809900`,
);
const BREAKS = lines('pipe_id,date', 30, (at) => `P${at},${2000 + (at % 10)}-05-20`);
const ATTRIBUTES = lines('asset_id,material,installed', 60, (at) => `p${59 - at},PVC,${1900 + 59 - at}`);
const DRAWN = lines('pipe_id,wkt', 60, (at) => `P${at},"LINESTRING(106.${700 + at} 10.8,106.${700 + at} 10.801)"`);

async function readJoined(pipes: string, other: string, crs?: string) {
  const joined = await placeJoined(await open('other.csv', other), {}, crs);
  const sides = await assembleNetwork({ pipes: [await csv(pipes)], breaks: [await csv(BREAKS)], joined: [joined] }, {});
  const { records } = readRecords(sides);
  expect(sides.pipes.reader.questions).toEqual([]);
  return { ...records, sides, said: sides.pipes.reader.findings.map(({ text }) => translate(text)).join('\n') };
}

test.each([undefined, 'EPSG:26917'])('roads give names and rough shapes, but no length or status (%s)', async (crs) => {
  const { pipes, breaks, sides, said } = await readJoined(MAINS, ROADS, crs);
  expect(pipes.ids).toHaveLength(60);
  expect(breaks.time).toHaveLength(30);
  expect(labelAt(pipes.street, 21)).toBe('Road 1');
  expect(new Set(pipes.length)).toEqual(new Set([35]));
  expect(cells(sides.pipes.table, 'other.STATUS')[0]).toBe('ABANDONED');
  expect(drawnShapes(pipes, sides.pipes)).toMatchObject({ geographic: !!crs, x: { length: 120 } });
  expect(said).toMatch(/its ROADSEGMENTID and the pipes' ROADSEGMENTID, which matches 60 of 60 rows.*approximate/s);
});

test.each([
  [ATTRIBUTES, DRAWN],
  [DRAWN, ATTRIBUTES],
])('attributes and lines join either way round (%#)', async (first, second) => {
  const { pipes, breaks, sides } = await readJoined(first, second);
  const pipe = pipes.ids.findIndex((id) => /^p7$/i.test(id));
  expect(new Date(pipes.installed[pipe]).getUTCFullYear()).toBe(1907);
  expect(pipes.length[pipe]).toBeCloseTo(110.6, 0);
  expect(breaks.time).toHaveLength(30);
  expect(sides.shapeCaveat).toBeUndefined();
});

test('a repeated key adds a piece to its line, and no pipe', async () => {
  const { pipes, said } = await readJoined(ATTRIBUTES, `${DRAWN}\nP7,"LINESTRING(106.707 10.801,106.707 10.802)"`);
  expect(pipes.ids).toHaveLength(60);
  expect(pipes.length[pipes.ids.indexOf('p7')]).toBeCloseTo(221.2, 0);
  expect(said).toContain('"p7", is on several rows');
});

test('row numbers that join by luck are asked about, and the answer is obeyed', async () => {
  const pipes = await csv(MAINS);
  const soils = await open(
    'soils.csv',
    lines('OBJECTID,soil', 80, (at) => `${at + 1},${at % 2 ? 'clay' : 'sand'}`),
  );
  expect(canJoin(pipes, soils)).toBe(false);
  const [question] = (await joinTables(pipes, [soils], {})).table.questions ?? [];
  expect(question.choices.map(({ answer }) => answer)).toEqual(['OBJECTID', '']);
  const answered = async (answer: string) => (await joinTables(pipes, [soils], withAnswer({}, question, answer))).table;
  expect(cells(await answered('OBJECTID'), 'soil')[1]).toBe('clay');
  expect(await answered('')).toBe(pipes);
});

test('two keys that fit equally, and disagree, are asked about', async () => {
  const pipes = await csv(lines('pipe_id,up,down', 40, (at) => `P${at},N${at},N${at + 1}`));
  const nodes = await csv(lines('node,height', 41, (at) => `N${at},${at}.5`));
  const [question] = (await joinTables(pipes, [nodes], {})).table.questions ?? [];
  expect(question.choices.map(({ answer }) => answer)).toEqual(['up=node', 'down=node', '']);
});

test('several tables each join by their own key', async () => {
  const pipes = await csv(MAINS);
  const others = [await open('roads.csv', ROADS), await open('assets.csv', ATTRIBUTES)];
  const { table } = await joinTables(pipes, others, {});
  expect(others.map((other) => canJoin(pipes, other))).toEqual([true, true]);
  expect(table.rowCount).toBe(60);
  expect(['STREET_LABEL', 'installed', 'assets.material'].map((name) => cells(table, name)[3])).toEqual([
    'Road 3',
    '1903',
    'PVC',
  ]);
});
