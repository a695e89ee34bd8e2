// Feeds damaged input to our own parsers. It throws on anything but a result or an InputError, and on any slow case.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { sha256 } from '../core/analysis/workspace';
import { InputError } from '../core/errors';
import { KINDS } from '../core/import/kinds';
import { checkData } from '../core/intake/check';
import { openTable } from '../core/pipes/records/open';
import { openProjectFile } from './projects/project-file';

const SLOWEST_MS = 2000;
const CSV =
  'pipe_id,date,length_m,diameter,installed,pH,f1_hz,wkt\nA,2020-01-05,1.5,DN100,1970,7.1,3,"LINESTRING (1 2, 3 4)"\nB,06/13/2021 8:00,"1.234,5",6",12 Mar 99,<0.1,4,POINT (1 2)\n';
const INP =
  '[JUNCTIONS]\na 1\nb 2\n[PIPES]\np a b 10 100 100\n[VALVES]\nv a b 100 PRV 1\n[COORDINATES]\na 0 0\nb 1 1\n[VERTICES]\np 0 1\n[TAGS]\nLINK p x\n[OPTIONS]\nUnits LPS\n[END]';
const entries = unzipSync(readFileSync(process.argv[2]));
const MANIFEST = Buffer.from(entries['project.json']).toString();

const awkward = fc.constantFrom(
  ...'",;\n\r\t[]{}()-.:/e ',
  '',
  '1e999',
  '__proto__',
  'constructor',
  '9'.repeat(400),
  ' '.repeat(5000),
  '1,'.repeat(300),
  '('.repeat(3000),
  '\0',
  '[TAGS]\nx\n',
  '年',
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.oneof(awkward, fc.string({ unit: 'binary' }))), {
  minLength: 1,
  maxLength: 6,
});
const damaged = (text) =>
  edits.map((list) =>
    list.reduce(
      (now, [at, cut, put]) => now.slice(0, at % (now.length + 1)) + put + now.slice((at % (now.length + 1)) + cut),
      text,
    ),
  );

async function fuzz(inputs, numRuns, parse) {
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      const start = performance.now();
      try {
        await parse(input);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
      return performance.now() - start < SLOWEST_MS;
    }),
    { seed: Number(process.argv[3] ?? 1), numRuns, includeErrorInReport: true },
  );
}

const asEveryKind = (name) => async (text) => {
  const table = await openTable([{ name, bytes: Buffer.from(text) }]);
  await checkData(Object.fromEntries(KINDS.map((kind) => [kind, kind === 'areas' ? [] : [table]])), {});
};

await fuzz(damaged(CSV), 500, asEveryKind('a.csv'));
await fuzz(damaged(INP), 500, asEveryKind('a.inp'));
// With its hash put right, so that the damage reaches the migrations.
await fuzz(damaged(MANIFEST), 500, (text) => {
  const manifest = { 'project.json': Buffer.from(text), 'project.json.sha256': Buffer.from(sha256(Buffer.from(text))) };
  return openProjectFile({ name: 'a', bytes: zipSync({ ...entries, ...manifest }, { level: 0 }) });
});
const archive = zipSync({
  'project.json': entries['project.json'],
  'project.json.sha256': entries['project.json.sha256'],
});
await fuzz(fc.array(fc.tuple(fc.nat(archive.length - 1), fc.nat(255)), { maxLength: 8 }), 1500, (changes) =>
  openProjectFile({ name: 'a', bytes: changes.reduce((bytes, [at, value]) => bytes.with(at, value), archive) }),
);
console.log(process.resourceUsage().maxRSS);
