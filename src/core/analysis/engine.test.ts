import { beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { InputError } from '../errors';
import { fileOf } from '../tables.fixture';
import { msg } from '../wording/message';
import { defineAnalysis } from './analysis';
import { Engine, EngineCache } from './engine';
import { bringUpToDate, Graph } from './graph';
import { withEntry } from './history';
import { MemoryWorkspace } from './memory-workspace';
import { packOutcome } from './outcome';

let ran;
beforeEach(() => {
  ran = [];
});

function toy(name, { run, inputs = {}, ...rest }) {
  const noted = (context) => {
    ran.push(name);
    return run(context);
  };
  return defineAnalysis({ name, version: 1, title: msg`Toy`, inputs: () => inputs, run: noted, ...rest });
}

const rows = toy('rows', {
  inputs: { tables: ['table'] },
  run: async (context) => (await context.reader('table')).table.rowCount,
});
const scaled = toy('scaled', {
  settings: { factor: z.number().default(2) },
  inputs: { analyses: [rows] },
  run: async (context) => context.settings.factor * (await context.result(rows)),
});
const refused = toy('refused', {
  run() {
    throw new InputError(msg`No.`);
  },
});
const total = toy('total', {
  inputs: { analyses: [rows, scaled], optionalAnalyses: [refused] },
  async run(context) {
    const { refusal } = await context.optionalResult(refused);
    return { sum: (await context.result(rows)) + (await context.result(scaled)), refusal };
  },
});

function threeRows(text = 'a,b\n1,2\n3,4\n5,6') {
  const workspace = new MemoryWorkspace();
  workspace.addSource('table', [fileOf('a.csv', text)]);
  return workspace;
}

/** Stores results as a project does, with a new engine for each. */
function storeIn(workspace) {
  return {
    contents: async () => workspace.contents,
    async compute(analysis) {
      const outcome = await new Engine(workspace).outcome(analysis);
      const blob = workspace.addBlob(packOutcome(analysis, outcome));
      workspace.contents.results[analysis.name] = {
        blob,
        version: analysis.version,
        basis: outcome.bases[analysis.name],
      };
    },
  };
}

test('what is needed twice, or asked for twice at once, runs once', async () => {
  const engine = new Engine(threeRows());
  const results = await Promise.all([engine.result(total), engine.result(total)]);
  expect(results[1]).toEqual({ sum: 9, refusal: msg`No.` });
  expect(ran.toSorted()).toEqual(['refused', 'rows', 'scaled', 'total']);
});

test('a change runs again only what reads it', async () => {
  const workspace = threeRows();
  const cache = new EngineCache();
  const again = async () => {
    ran = [];
    return [await new Engine(workspace, { cache }).result(scaled), ran];
  };
  await again();
  workspace.addSource('frequencies', [fileOf('f.csv', 'f1_hz\n1')]);
  workspace.contents.settings.other = 1;
  expect(await again()).toEqual([6, []]);
  workspace.contents.settings.factor = 10;
  expect(await again()).toEqual([30, ['scaled']]);
  workspace.addSource('table', [fileOf('b.csv', 'a,b\n7,8')]);
  expect(await again()).toEqual([40, ['scaled', 'rows']]);
});

test('results are stored in order of need, and then read back', async () => {
  const workspace = threeRows();
  await bringUpToDate(total, storeIn(workspace));
  expect(Object.keys(workspace.contents.results)).toEqual(['rows', 'scaled', 'total']);
  ran = [];
  expect([(await new Engine(workspace).result(total)).sum, ran]).toEqual([9, []]);
});

test('a new version of an analysis outdates its result, and those made from it', async () => {
  const workspace = threeRows();
  await bringUpToDate(scaled, storeIn(workspace));
  const mended = { ...rows, version: 2 };
  const downstream = { ...scaled, inputs: () => ({ analyses: [mended] }) };
  const graph = new Graph(workspace.contents);
  expect([graph.isCurrent(scaled), graph.stored(mended), graph.isCurrent(downstream)]).toEqual([
    true,
    undefined,
    false,
  ]);
});

test.each([
  ['changed', (bytes) => bytes.with(-1, bytes.at(-1) ^ 1)],
  ['cut short', (bytes) => bytes.subarray(0, 9)],
  ['missing', () => Promise.reject(new Error('gone'))],
])('a stored result that is %s is made again', async (_, damage) => {
  const workspace = threeRows();
  await bringUpToDate(scaled, storeIn(workspace));
  const { contents } = workspace;
  const readBlob = async (blob) =>
    (blob === contents.results.scaled.blob ? damage : (whole) => whole)(await workspace.readBlob(blob));
  ran = [];
  expect([await new Engine({ contents, readBlob }).result(scaled), ran]).toEqual([6, ['scaled']]);
});

test("another analysis's result is not taken for this one's", async () => {
  const workspace = threeRows();
  await bringUpToDate(scaled, storeIn(workspace));
  const { results } = workspace.contents;
  results.scaled.blob = results.rows.blob;
  expect(await new Engine(workspace).result(scaled)).toBe(6);
});

test.each([
  ['table', (context) => context.tables('table')],
  ['logo', (context) => context.attachment('logo')],
  ['rows', (context) => context.result(rows)],
])('reading %s without declaring it is a fault', async (input, run) => {
  await expect(new Engine(threeRows()).result(toy('careless', { run }))).rejects.toThrow(
    `reads ${input}, which is not among`,
  );
});

test('no result rests on an open question', async () => {
  const careless = toy('careless', {
    inputs: { tables: ['table'] },
    async run(context) {
      const reader = await context.reader('table');
      return reader.dates(reader.table.columns[0]).times;
    },
  });
  await expect(new Engine(threeRows('date,b\n03/04/2020,1')).result(careless)).rejects.toThrow(/Which comes first/);
});

test("a history keeps each group's latest, and a record made again pushes out no other", () => {
  const add = (entries, blob) => withEntry(entries, { blob, group: blob[0] }, 2);
  const blobs = (...added) => added.reduce(add, []).map(({ blob }) => blob);
  expect(blobs('a1', 'b1', 'b2', 'b3')).toEqual(['b3', 'b2', 'a1']);
  expect(blobs('b1', 'b2', 'b1', 'b1')).toEqual(['b1', 'b2']);
});
