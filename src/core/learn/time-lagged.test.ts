import { expect, test } from 'vitest';
import { indices, tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { memoryTaps } from './memory';
import { randomNetwork } from './network';
import { chooseTimeLagged, muGradient, trainTimeLagged } from './time-lagged';

const random = new Random(2);
const signal = tabulate(Float32Array, 1500, () => random.normal());
const LAYERS = [
  { size: 3, transfer: 'tansig' },
  { size: 1, transfer: 'purelin' },
];

function sequenceFor(target) {
  const moments = (from, to) => ({ steps: indices(to).subarray(from), inputs: [], targets: [target.slice(from, to)] });
  return { signals: [signal], training: moments(0, 1100), validation: moments(1100, 1500) };
}

test('each memory has its closed-form impulse response', () => {
  const impulse = new Float32Array(12).fill(1, 0, 1);
  const last = (kind, depth) => [...memoryTaps({ kind, depth, mu: 0.25 }, impulse).taps[depth]];
  const near = (at) => Array.from(impulse, (_, t) => expect.closeTo(at(t), 6));
  expect(last('delay', 3)).toEqual(near((t) => Number(t === 3)));
  expect(last('feedback', 1)).toEqual(near((t) => 0.25 * 0.75 ** t));
  expect(last('gamma', 2)).toEqual(near((t) => Math.max(0, t - 1) * 0.25 ** 2 * 0.75 ** (t - 2)));
});

test.each([
  ['gamma', 4],
  ['feedback', 1],
])("the %s memory's mu gradient matches a numerical slope", (kind, depth) => {
  const { signals, training } = sequenceFor(signal.map((_, t) => Math.tanh(signal[t - 3] ?? 0)));
  const network = randomNetwork({ inputs: depth + 1, layers: LAYERS }, new Random(1), 1);
  const at = (mu) => muGradient({ kind, depth, mu }, network, signals, training);
  expect(at(0.4).slope / ((at(0.405).loss - at(0.395).loss) / 0.01)).toBeCloseTo(1, 2);
});

test('mu moves to the value that made the data', () => {
  const target = memoryTaps({ kind: 'feedback', depth: 1, mu: 0.12 }, signal).taps[1].map((value) => 3 * value);
  expect(
    trainTimeLagged(sequenceFor(target), { kind: 'feedback', depth: 1, mu: 0.3 }, LAYERS, { seed: 1 }).memory.mu,
  ).toBeCloseTo(0.12, 1.7);
});

test('validation picks the memory that reaches far enough back', () => {
  const { chosen } = chooseTimeLagged(sequenceFor(signal.map((_, t) => signal[t - 5] ?? 0)), { seed: 1 });
  expect(chosen.memory).toMatchObject({ kind: 'delay', depth: 6 });
});
