import { describe, expect, test } from 'vitest';
import { Random } from '../numeric/random';
import { withWorkspace } from '../numeric/workspace';
import { randomNetwork, singleHiddenLayer, TRANSFERS, weightsBefore } from './network';
import { Objective } from './objective';
import { Propagation, predictNetwork } from './propagation';
import { forward, randomColumns, rowOf, slope, totalLoss } from './reference.fixture';
import { trainNetwork } from './train';

const neuron = (weights, inputs, transfer) =>
  predictNetwork(
    { inputs: inputs.length, layers: [{ size: 1, transfer }], weights: Float64Array.from(weights) },
    inputs.map((input) => Float32Array.of(input)),
  )[0][0];

describe("the lecture's exercises", () => {
  test.each([
    ['hardlim', 1],
    ['purelin', 1.6],
    ['logsig', 0.832],
  ])('w 2.3, p 2, b -3 through %s', (transfer, output) =>
    expect(neuron([2.3, -3], [2], transfer)).toBeCloseTo(output, 4),
  );
  test.each([
    ['hardlims', -1],
    ['satlin', 0],
    ['tansig', -0.9468],
  ])('W [3 2], p [-5 6], b 1.2 through %s', (transfer, output) =>
    expect(neuron([3, 2, 1.2], [-5, 6], transfer)).toBeCloseTo(output, 4),
  );
  test('six inputs and two outputs take a 2 x 6 matrix and two biases', () =>
    expect(weightsBefore({ inputs: 6, layers: [{ size: 2, transfer: 'logsig' }] })).toBe(2 * 6 + 2));
});

test.each(TRANSFERS)('%s matches plain code, across blocks of rows', (transfer) => {
  const random = new Random(1);
  const network = randomNetwork(
    {
      inputs: 3,
      layers: [
        { size: 5, transfer },
        { size: 3, transfer: 'purelin' },
      ],
    },
    random,
    2,
  );
  const inputs = randomColumns(3, 1403, () => 3 * random.normal());
  const outputs = predictNetwork(network, inputs);
  const errors = Array.from(inputs[0], (_, row) =>
    forward(network, network.weights, rowOf(inputs, row)).map((value, k) => Math.abs(value - outputs[k][row])),
  );
  expect(Math.max(...errors.flat())).toBeLessThan(3e-5);
});

const SHAPES = [
  ['no hidden layer', 'poisson', [[1, 'purelin']]],
  [
    'a narrow layer',
    'squared',
    [
      [2, 'gaussian'],
      [1, 'logsig'],
    ],
  ],
  [
    'one layer, by pairs',
    'poisson',
    [
      [13, 'logsig'],
      [1, 'purelin'],
    ],
  ],
  [
    'depth and three outputs',
    'squared',
    [
      [7, 'tansig'],
      [4, 'poslin'],
      [3, 'satlins'],
      [3, 'purelin'],
    ],
  ],
];

describe.each(SHAPES)('with %s', (_, loss, layers) => {
  const random = new Random(2);
  const network = randomNetwork({ inputs: 4, layers: layers.map(([size, transfer]) => ({ size, transfer })) }, random);
  const { weights } = network;
  const rows = 701;
  const [rowWeights, offsets] = randomColumns(2, rows, () => random.next());
  const examples = {
    inputs: randomColumns(4, rows, () => random.normal()),
    targets: randomColumns(layers.at(-1)[0], rows, () => random.below(3)),
    weights: rowWeights,
    offsets,
  };
  const worst = (found, wanted) =>
    Math.max(...wanted.map((value, at) => Math.abs(found[at] - value))) / Math.max(...wanted.map(Math.abs));

  test('the loss and gradient match plain code and numerical slopes', () =>
    withWorkspace(() => {
      const objective = new Objective(new Propagation(network, examples, loss));
      const numerical = weights.map(
        (_weight, at) => -slope((moved) => totalLoss(network, moved, examples, loss), weights, at),
      );
      expect(objective.value(weights) / totalLoss(network, weights, examples, loss)).toBeCloseTo(1, 5);
      expect(worst(objective.negativeGradient(weights), numerical)).toBeLessThan(1e-4);
      expect(worst(objective.normalEquations(weights).rightSide, numerical)).toBeLessThan(1e-4);
    }));

  test("J'J matches that of a numerical Jacobian, however often it is built", () =>
    withWorkspace(() => {
      const jacobian = Array.from(rowWeights).flatMap((weight, row) => {
        const outputs = (moved) => forward(network, moved, rowOf(examples.inputs, row));
        return outputs(weights).map((output, k) => {
          const scale = Math.sqrt(weight * (loss === 'poisson' ? Math.exp(output + offsets[row]) : 1));
          return weights.map((_weight, at) => scale * slope((moved) => outputs(moved)[k], weights, at));
        });
      });
      const objective = new Objective(new Propagation(network, examples, loss));
      objective.normalEquations(weights.map(() => 0.1));
      const { values, stride } = objective.normalEquations(weights);
      const pairs = Array.from(weights).flatMap((_weight, i) => Array.from({ length: i + 1 }, (_entry, j) => [i, j]));
      expect(
        worst(
          pairs.map(([i, j]) => values[i * stride + j]),
          pairs.map(([i, j]) => jacobian.reduce((sum, row) => sum + row[i] * row[j], 0)),
        ),
      ).toBeLessThan(1e-5);
    }));
});

function wave(rows, noise, seed) {
  const random = new Random(seed);
  const inputs = randomColumns(1, rows, () => random.between(-1, 1));
  return { inputs, targets: [inputs[0].map((x) => Math.sin(3 * x) + noise * random.normal())] };
}

test.each([
  ['lm', 1e-6],
  ['gd', 5e-3],
])('%s learns a sine wave, never going uphill', (trainer, error) => {
  const { errors } = trainNetwork(
    randomNetwork(singleHiddenLayer(1, 6), new Random(1)),
    { training: wave(200, 0, 1) },
    { trainer, epochs: 3000 },
  );
  expect(errors.training.at(-1)).toBeLessThan(error);
  expect(errors.training).toEqual(errors.training.toSorted((a, b) => b - a));
});

test('training stops six epochs after the best validation error, and keeps that epoch', () => {
  const validation = wave(200, 0.5, 2);
  const { network, errors, epochs, bestEpoch } = trainNetwork(randomNetwork(singleHiddenLayer(1, 20), new Random(1)), {
    training: wave(25, 0.5, 1),
    validation,
  });
  expect(epochs).toBe(bestEpoch + 6);
  expect(errors.validation[bestEpoch]).toBe(Math.min(...errors.validation));
  expect((2 * totalLoss(network, network.weights, validation, 'squared')) / 200).toBeCloseTo(
    errors.validation[bestEpoch],
    4,
  );
});
