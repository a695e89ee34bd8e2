import { expect, test } from 'vitest';
import { Random } from '../numeric/random';
import { inlineRunner } from '../runner';
import { frailtyShape } from './frailty';
import { areaUnder, confusionAt, rocCurve } from './metrics';
import { explain, fitModel, predict } from './models';
import { randomColumns } from './reference.fixture';
import { sweepHiddenSizes } from './sweep';

/** Counts whose log mean is the offset, plus 0.8 x, plus 1 for a flag; the third input is noise and the fourth constant. */
function counts(rows, seed) {
  const random = new Random(seed);
  const [x, noise, offsets] = randomColumns(3, rows, () => random.between(-1, 1));
  const flag = x.map(() => Number(random.next() < 0.3));
  return {
    inputs: [x, flag, noise, x.map(() => 7)],
    offsets,
    targets: [x.map((value, row) => random.poisson(Math.exp(offsets[row] + 0.8 * value + flag[row] - 1)))],
  };
}

test.each(['glm', 'ann', 'boosting'])('%s recovers known effects, and credits them to the right inputs', (kind) => {
  const model = fitModel(
    kind,
    { training: counts(30_000, 1), validation: counts(8000, 2) },
    { loss: 'poisson', seed: 1, priorSlopes: [0.2, 0, 0, 0] },
  );
  const random = new Random(3);
  const [noise] = randomColumns(1, 400, () => random.between(-1, 1));
  const at = (x, flag) => [noise.map(() => x), noise.map(() => flag), noise, noise.map(() => 7)];
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  expect(mean(predict(model, at(0, 0)))).toBeCloseTo(-1, 0.7);
  expect(mean(predict(model, at(0.5, 0))) - mean(predict(model, at(-0.5, 0)))).toBeCloseTo(0.8, 0.7);
  const on = explain(model, at(0, 1), [0, 1, 2, 3]);
  const off = explain(model, at(0, 0), [0, 1, 2, 3]);
  expect(mean(on.parts[1]) - mean(off.parts[1])).toBeCloseTo(1, 0.6);
  expect(mean(on.parts[2].map(Math.abs))).toBeLessThan(0.04);
});

test.each([0.5, 2, 6])('a frailty of shape %d is recovered', (shape) => {
  const random = new Random(4);
  const expected = Array.from({ length: 30_000 }, () => random.between(0.2, 3));
  const seen = expected.map((mean) => random.poisson((mean * random.gamma(shape)) / shape));
  expect(Math.abs(Math.log(frailtyShape(seen, expected) / shape))).toBeLessThan(0.12);
});

test('AUC is the share of pairs in order, with ties counting a half', () => {
  const random = new Random(6);
  const scores = Array.from({ length: 300 }, () => random.below(12));
  const outcomes = scores.map((score) => Number(random.below(20) < score));
  const positives = scores.filter((_, row) => outcomes[row] === 1);
  const negatives = scores.filter((_, row) => outcomes[row] === 0);
  const pairs = positives.flatMap((high) => negatives.map((low) => (Math.sign(high - low) + 1) / 2));
  expect(areaUnder(rocCurve(scores, outcomes))).toBeCloseTo(pairs.reduce((a, b) => a + b) / pairs.length, 12);
  expect(confusionAt([0.9, 0.5, 0.4, 0.1, 0.7], [1, 0, 1, 0, 1], 0.5)).toEqual({ tp: 2, fp: 1, fn: 1, tn: 1 });
});

test('the sweep learns what no line can, and the held-out outcomes play no part in its choice', async () => {
  const random = new Random(7);
  const inputs = randomColumns(2, 600, () => random.normal());
  const target = inputs[0].map((x, row) => Number(x * inputs[1][row] > 0));
  const sweep = (outcomes) =>
    sweepHiddenSizes(inputs, outcomes, { hidden: [1, 6], trainer: 'lm', seed: 1 }, inlineRunner());
  const first = await sweep(target);
  expect(first.auc).toBeGreaterThan(0.97);
  expect(first.heldOut).toHaveLength(180);
  const flipped = await sweep(target.map((outcome, row) => (first.heldOut.includes(row) ? 1 - outcome : outcome)));
  expect(flipped.scores).toEqual(first.scores);
  expect(flipped.auc).toBeCloseTo(1 - first.auc, 9);
});
