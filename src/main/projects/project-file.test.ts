import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { scratch, serve } from '../built.fixture';

// Saved by format 1. Never make it again: it stands for what users have stored.
const FIXTURE = fileURLToPath(new URL('version-1.mainstay', import.meta.url));
const home = scratch();
const { call, upload, analyse, result, table, address, stop } = await serve(home.folder, { args: [FIXTURE] });
const project = address.split('/').at(-2);
afterAll(() => stop().then(home.remove));

const open = async (bytes) => upload((await call('createProject', { name: 'new' })).id, 'a.mainstay', bytes);

test("a version 1 file keeps the user's work, and its results are made again", async () => {
  const opened = await call('getProject', { project });
  expect(opened).toMatchObject({
    name: 'Gò Vấp',
    mappings: { pipes: { inputs: ['soil'] } },
    settings: { currency: 'VND', costs: { repair: 4321 }, plan: { budget: 0.5, excluded: ['M1'] } },
  });
  expect(opened.sources).toHaveLength(7);
  expect(opened.histories).toMatchObject({ risk: { length: 1 }, lab: { length: 1 } });
  expect(opened.results).toEqual({});
  expect(opened.toRemake.toSorted().join(' ')).toBe(
    'check diagnosis evidence experiment lab monitoring plan quality risk series sweep',
  );

  const remade = await analyse(project, ...opened.toRemake);
  expect(remade.toRemake).toEqual([]);
  expect(Object.values(remade.results).filter(({ stale }) => stale)).toEqual([]);
  expect((await result(project, 'risk')).forecast.pipes.ids).toHaveLength(300);
  expect((await table(project, 'ranking', 'ranking')).trim().split('\n')).toHaveLength(301);
  const pdf = await call('exportFile', { project, analysis: 'report', format: 'pdf' });
  expect(Buffer.from(pdf).toString()).toMatch(/^%PDF/);
});

test('a project is the same after a trip through a file, and a duplicate outlives its original', async () => {
  const before = await analyse(project, 'plan');
  const again = await open(await call('exportProject', { project }));
  const copy = await call('duplicateProject', { project: again.id, name: before.name });
  await call('deleteProject', { project: again.id });
  for (const other of [again, copy]) expect({ ...other, id: project, saved: before.saved }).toEqual(before);
  expect(await result(copy.id, 'plan')).toEqual(await result(project, 'plan'));
});

function altered(change) {
  const entries = unzipSync(readFileSync(FIXTURE));
  change(
    entries,
    Object.keys(entries).find((name) => name.startsWith('blobs/')),
  );
  return zipSync(entries);
}

const withManifest = (edit) =>
  altered((entries) => {
    entries['project.json'] = Buffer.from(edit(Buffer.from(entries['project.json']).toString()));
    entries['project.json.sha256'] = Buffer.from(createHash('sha256').update(entries['project.json']).digest('hex'));
  });

test.each([
  ['cut short', readFileSync(FIXTURE).subarray(0, 20_000), /damaged/],
  ['with a changed byte', altered((entries, blob) => entries[blob][0]++), /damaged/],
  [
    'with a changed setting',
    altered((entries) =>
      entries['project.json'].set(Buffer.from('9'), Buffer.from(entries['project.json']).indexOf('4321')),
    ),
    /damaged/,
  ],
  ['with a blob missing', altered((entries, blob) => delete entries[blob]), /damaged/],
  [
    'with a path for a blob',
    withManifest((text) => text.replace(/"blob": "\w+"/, '"blob": "../../escape"')),
    /damaged/,
  ],
  ['from a newer version', withManifest((text) => text.replace('"format": 1', '"format": 99')), /newer Mainstay/],
])('a file %s is refused, and leaves nothing behind', async (_, bytes, message) => {
  const listing = () => readdirSync(home.folder, { recursive: true }).sort();
  const before = listing();
  await expect(open(bytes)).rejects.toThrow(message);
  expect(listing()).toEqual(before);
});
