import { expect, test } from 'vitest';
import { tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { randomNetwork } from './network';
import { trainNetwork } from './train';
import { TRAINER_NAMES } from './trainer-names';

const x = tabulate(Float32Array, 80, (at) => at / 10 - 4);

test.each(TRAINER_NAMES)('%s finds a known line, the same way each time', (trainer) => {
  const start = randomNetwork({ inputs: 1, layers: [{ size: 1, transfer: 'purelin' }] }, new Random(1));
  const train = () =>
    trainNetwork(start, { training: { inputs: [x], targets: [x.map((value) => 2 * value - 1)] } }, { trainer });
  expect([...train().network.weights]).toEqual([expect.closeTo(2, 2), expect.closeTo(-1, 2)]);
  expect(train()).toEqual(train());
});

test('the hybrid escapes a local minimum that holds plain descent, and marks its swarm phases', () => {
  const bump = (centre, value) => Math.exp(-((2 * (value - centre)) ** 2));
  const training = { inputs: [x], targets: [x.map((value) => bump(1.5, value) + 0.6 * bump(-1.5, value))] };
  // One Gaussian neuron, started on the lesser bump.
  const start = { inputs: 1, layers: [{ size: 1, transfer: 'gaussian' }], weights: Float64Array.of(2, 3) };
  const plain = trainNetwork(start, { training }, { trainer: 'gd' });
  const hybrid = trainNetwork(start, { training }, { trainer: 'hybrid' });
  const centre = ({ network: { weights } }) => -weights[1] / weights[0];
  expect([centre(plain), centre(hybrid)]).toEqual([expect.closeTo(-1.5, 1), expect.closeTo(1.5, 1)]);
  expect([plain.swarms, hybrid.swarms[0][1] - hybrid.swarms[0][0]]).toEqual([[], 19]);
});
