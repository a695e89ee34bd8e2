import { indices } from '../numeric/arrays';
import { withWorkspace } from '../numeric/workspace';
import { type Examples, takeExamples } from './examples';
import { fanIn, type Network, weightsBefore } from './network';
import { Propagation } from './propagation';

export interface ErrorSurface {
  weights: number[];
  biases: number[];
  /** The mean squared error, indexed by weight and then by bias. */
  errors: number[][];
}

// The grid, and the most rows that the error is measured on. They are chosen by judgement, and affect only the chart.
const STEPS_EACH_WAY = 10;
const STEP = 0.4;
const MOST_ROWS = 2000;

/** The training error as the first-layer weight of largest size, and its neuron's bias, move about their trained values. */
export function errorSurface(network: Network, training: Examples): ErrorSurface {
  const count = fanIn(network, 0);
  const isBias = (at: number) => at % count === count - 1;
  const firstLayer = network.weights.slice(0, weightsBefore(network, 1));
  const sizes = firstLayer.map((weight, at) => (isBias(at) ? -1 : Math.abs(weight)));
  const weightAt = sizes.indexOf(Math.max(...sizes));
  const biasAt = weightAt - (weightAt % count) + count - 1;
  const around = (at: number) =>
    Array.from({ length: 2 * STEPS_EACH_WAY + 1 }, (_, step) => network.weights[at] + (step - STEPS_EACH_WAY) * STEP);
  const weights = around(weightAt);
  const biases = around(biasAt);
  const sample = takeExamples(training, indices(Math.min(training.targets[0].length, MOST_ROWS)));
  return withWorkspace(() => {
    const pass = new Propagation(network, sample, 'squared');
    const errorAt = (weight: number, bias: number) =>
      (2 * pass.totalLoss(network.weights.with(weightAt, weight).with(biasAt, bias))) / pass.totalWeight;
    const errors = weights.map((weight) => biases.map((bias) => errorAt(weight, bias)));
    return { weights, biases, errors };
  });
}
