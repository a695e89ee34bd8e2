import { expect, test } from 'vitest';
import { Random } from '../numeric/random';
import { TableReader } from '../table/reader';
import { csv, runner } from '../tables.fixture';
import { diagnose } from './diagnose';
import { elementEnds, supportsOf } from './layout';
import { readMeasured } from './measured';
import { ModalModel } from './modes';
import { flaggedRecords, isFlagged, monitor } from './monitor';
import { PIPE_BRIDGE, sectionOf, structureSchema } from './structure';

const section = { ei_n_m2: 3e7, mass_kg_per_m: 200 };
const beam = (support, spans_m = [12]) => structureSchema.parse({ kind: 'beam', support, spans_m, section });
const measuredOf = async (rows, first = 1) =>
  readMeasured(new TableReader(await csv([rows[0].map((_, at) => `f${first + at}_hz`), ...rows].join('\n'))));
const weakened = (count, element, loss, all = 1) =>
  Array.from({ length: count }, (_, at) => all * (at + 1 === element ? 1 - loss : 1));

test.each([
  ['simply-supported', [12], [1, 2, 3, 4, 5, 6].map((n) => n * Math.PI)],
  ['cantilever', [12], [1.875104, 4.694091, 7.854757, 10.995541, 14.137168, 17.27876]],
  ['fixed', [12], [4.730041, 7.853205, 10.995608, 14.137165, 17.27876, 20.420352]],
  ['simply-supported', [12, 12], [Math.PI, 3.926602, 2 * Math.PI, 7.068583, 3 * Math.PI, 10.210176]],
])('a %s beam of spans %j is within 0.1%% of the closed form', (support, spans, roots) => {
  const hertz = new ModalModel(beam(support, spans)).frequencies();
  for (const [mode, root] of roots.entries())
    expect(Math.abs(hertz[mode] / ((root ** 2 * Math.sqrt(3e7 / 200)) / (2 * Math.PI * 144)) - 1)).toBeLessThan(0.001);
});

test.each([
  ['fixed', 3, (n) => ((2 * n - 1) * Math.PI) / 14],
  ['free', 4, (n) => (n * Math.PI) / 8],
])('a uniform frame on a %s base matches its closed form', (base, floors, angle) => {
  const frame = structureSchema.parse({
    kind: 'shear-frame',
    base,
    masses_kg: new Array(floors).fill(5),
    stiffness_n_per_m: [2000, 2000, 2000],
  });
  expect(new ModalModel(frame).frequencies()).toEqual(
    [1, 2, 3].map((n) => expect.closeTo((20 * Math.sin(angle(n))) / Math.PI, 8)),
  );
});

test('a 610 x 9.5 steel pipe weighs 140.7 kg/m, and 274.3 more when full', () => {
  const masses = [false, true].map((full) => sectionOf({ pipe: { ...PIPE_BRIDGE.pipe, full } }).mass_kg_per_m);
  expect(masses).toEqual([expect.closeTo(140.7, 1), expect.closeTo(415.0, 1)]);
});

test('damage is found with its mirror image, on a beam stiffer than described; a rise fits nothing', async () => {
  const structure = beam('simply-supported');
  const at = (element, loss) => new ModalModel(structure).frequencies(weakened(10, element, loss, 1.3)).slice(0, 5);
  const rows = [
    at(),
    at().map((hertz, mode) => hertz * (mode % 2 ? 1.003 : 0.996)),
    at(3, 0.5),
    at(3, 0.5).with(4, ''),
    at().map((hertz) => 1.08 * hertz),
  ];
  const { results, calibration } = await diagnose(
    structure,
    await measuredOf(rows),
    { trainer: 'lm', seed: 1 },
    runner,
  );
  expect(calibration.factors).toEqual(new Array(10).fill(expect.closeTo(1.3, 2)));
  expect(results.map(({ damaged, fits }) => [damaged, fits])).toEqual([
    [false, true],
    [false, true],
    [true, true],
    [true, true],
    [false, false],
  ]);
  for (const { candidates, alternatives } of results.slice(2, 4)) {
    expect(alternatives.slice(0, 2).sort()).toEqual([3, 8]);
    expect(Math.abs(candidates[0].loss - 0.5)).toBeLessThan(0.08);
  }
});

test.each([1, 2])('a free frame is diagnosed when its modes are numbered from %i', async (first) => {
  const frame = structureSchema.parse({
    kind: 'shear-frame',
    base: 'free',
    masses_kg: [9, 5, 5, 3],
    stiffness_n_per_m: [4e5, 3e5, 2e5],
  });
  const rows = [0, 0.4].map((loss) => new ModalModel(frame).frequencies(weakened(3, 3, loss)));
  const { results } = await diagnose(frame, await measuredOf(rows, first), { trainer: 'lm', seed: 1 }, runner);
  expect(results[1].candidates[0]).toMatchObject({ element: 3, loss: expect.closeTo(0.4, 1) });
});

test.each([
  ['simply-supported', ['0 pin', '10 pin', '20 pin']],
  ['fixed', ['0 clamp', '10 pin', '20 clamp']],
  ['cantilever', ['0 clamp', '10 pin']],
])('a %s beam of two spans has the supports %j', (support, expected) => {
  const structure = beam(support, [10, 5]);
  expect(supportsOf(structure).map(({ end, kind }) => `${end} ${kind}`)).toEqual(expected);
  expect(elementEnds(structure).slice(9, 13)).toEqual([9, 10, 10.5, 11]);
});

test('only later records past the limit are listed as flagged', () => {
  const monitoring = { labels: ['a', 'b', 'c', 'd'], distances: Float64Array.of(5, 3, NaN, 4), limit: 3, healthy: 1 };
  expect(monitoring.labels.map((_, row) => isFlagged(monitoring, row))).toEqual([true, false, false, true]);
  expect(flaggedRecords(monitoring)).toEqual(['d']);
});

test('dated records are put oldest first', async () => {
  const { labels, modes } = readMeasured(new TableReader(await csv('Date,f1_hz\n2025-01-15,2.8\n2024-01-15,3')));
  expect([labels, [...modes[0].hertz]]).toEqual([
    ['2024-01-15', '2025-01-15'],
    [3, 2.8],
  ]);
});

test('frequencies that the described structure cannot have are refused', async () => {
  await expect(diagnose(beam('cantilever'), await measuredOf([[4, 5, 6]]), { seed: 1 }, runner)).rejects.toThrow(
    /Check the supports/,
  );
});

test('a history flags a small change of pattern, and not the large swings that it has seen', async () => {
  const random = new Random(1);
  const rows = Array.from({ length: 420 }, (_, row) => {
    const warmth = 0.03 * random.normal();
    return [2, 7, 15].map(
      (hertz, mode) => hertz * Math.exp(warmth + 0.002 * random.normal() - (row >= 400 && mode === 1 ? 0.025 : 0)),
    );
  });
  const { distances, limit } = monitor(await measuredOf(rows), 100);
  const flagged = (from, to) => distances.subarray(from, to).filter((distance) => distance > limit).length;
  expect(flagged(100, 400)).toBeLessThan(3);
  expect(flagged(400, 420)).toBe(20);
});
