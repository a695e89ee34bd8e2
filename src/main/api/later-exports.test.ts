import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { scratch, serve } from '../built.fixture';

const { folder, remove } = scratch();
const { call, upload, analyse, result, stop } = await serve(folder);
afterAll(() => stop().then(remove));

const file = (path) => readFileSync(`src/core/cases/second-export/${path}`);
const namesIn = ({ sources }) => sources.map(({ files }) => files[0].name);
const undo = ({ id: project, undo: [step] }) => call('undo', { project, step: step.id });

async function firstExport() {
  const { id } = await call('createProject', { name: 'a' });
  await upload(id, 'pipes.csv', file('pipes.csv'));
  return upload(id, 'breaks-first.csv', file('breaks-first.csv'));
}

async function breakCount({ id }) {
  await analyse(id, 'check');
  return (await result(id, 'check')).summary.breaks;
}

test('a re-export takes the place of the first, and undo brings that back', async () => {
  const first = await firstExport();
  const again = await upload(first.id, 'breaks-again.csv', file('breaks-again.csv'));
  expect([namesIn(again), await breakCount(again)]).toEqual([['pipes.csv', 'breaks-again.csv'], 89]);
  expect(again.undo[0].updates).toMatchObject([{ effect: 'replaces', added: 20, changed: 3, gone: 0 }]);
  const back = await undo(again);
  expect([back.sources, await breakCount(back)]).toEqual([first.sources, 70]);
});

test('new months under the old name keep the history, unless the user says that they replace it', async () => {
  const { id: project } = await firstExport();
  const later = await upload(project, 'breaks-first.csv', file('later/breaks-first.csv'));
  expect(await breakCount(later)).toBe(90);
  const source = later.sources.at(-1).id;
  expect(await breakCount(await call('setUpdate', { project, source, update: 'replaces' }))).toBe(20);
  expect(await breakCount(await call('setUpdate', { project, source }))).toBe(90);
});

test('a file that was replaced comes back when the user says that its rows must stay', async () => {
  const { id: project } = await firstExport();
  const shorter = file('breaks-first.csv').toString().split('\n').toSpliced(30, 1).join('\n');
  const replaced = await upload(project, 'shorter.csv', shorter);
  expect(await breakCount(replaced)).toBe(69);
  const source = replaced.sources.at(-1).id;
  expect(await breakCount(await call('setUpdate', { project, source, update: 'adds' }))).toBe(70);
});

test('a removed file comes back in its place, and an undo that was overtaken changes nothing', async () => {
  const first = await firstExport();
  const removed = await call('removeSource', { project: first.id, source: first.sources[0].id });
  expect(namesIn(removed)).toEqual(['breaks-first.csv']);
  const back = await undo(removed);
  await expect(undo(removed)).rejects.toThrow(/changed again/);
  expect([back.sources, await breakCount(back)]).toEqual([first.sources, 70]);
});

test('a table of no known kind that shares the key of the pipes is joined to them', async () => {
  const { id: project } = await firstExport();
  const rows = Array.from({ length: 60 }, (_, at) => `P${at + 1},${['clay', 'sand'][at % 2]}`);
  const { sources } = await upload(project, 'ground.csv', ['pipe_id,ground', ...rows].join('\n'));
  expect(sources.at(-1).kind).toBe('joined');
});

test('a few new pipes under the name of the register are added to it', async () => {
  const { id: project } = await firstExport();
  await upload(project, 'pipes.csv', 'pipe_id,material,diameter_mm,length_m,installed\nN1,PE,110,80,2019');
  await analyse(project, 'check');
  expect((await result(project, 'check')).summary.pipes).toBe(61);
});
