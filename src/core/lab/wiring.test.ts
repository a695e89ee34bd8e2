import { expect, test } from 'vitest';
import { translate } from '../wording/translate';
import { biasOf, inputNames, weightOf } from './wiring';

test('inputs are named in the order in which the network takes them', () => {
  const model = { inputs: [{ name: 'soil', levels: ['clay', 'sand'] }], target: { name: 'flow' } };
  expect(inputNames(model)).toEqual(['soil = sand']);
  const lagged = inputNames({ ...model, memory: { kind: 'delay', depth: 1, mu: 1 } });
  expect(lagged.map(translate)).toEqual(['Earlier flow', 'tap 1', 'soil = sand', 'tap 1']);
});

test("each neuron's weights are followed by its bias", () => {
  const network = {
    inputs: 2,
    layers: [{ size: 2 }, { size: 1 }],
    weights: Float64Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9),
  };
  expect([weightOf(network, 0, 1, 0), biasOf(network, 0, 1)]).toEqual([4, 6]);
  expect([weightOf(network, 1, 0, 1), biasOf(network, 1, 0)]).toEqual([8, 9]);
});
