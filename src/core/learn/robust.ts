import { median, systematicSample } from '../numeric/arrays';
import type { Examples } from './examples';
import type { Network } from './network';
import { predictNetwork } from './propagation';
import { fitRidge } from './ridge';

// How many errors their median is taken from, and how often a fit is reweighted. Both are chosen by judgement.
const SAMPLED_ERRORS = 2000;
const REWEIGHTINGS = 2;

/** The weights of Huber's loss (1964): beyond the median absolute error, an error counts by its size and not its square. */
export function huberWeights(errors: Float32Array, weights?: Float32Array): Float32Array {
  const typical = median(systematicSample(errors, SAMPLED_ERRORS).map(Math.abs)) || Infinity;
  return errors.map((error, row) => (weights?.[row] ?? 1) * Math.min(1, typical / Math.abs(error) || 1));
}

/** A ridge fit of one target that outliers cannot drag, by iteratively reweighted least squares. */
export function fitRobustRidge(examples: Examples, penalty: number): Network {
  let network = fitRidge(examples, penalty);
  for (let pass = 0; pass < REWEIGHTINGS; pass++) {
    const errors = predictNetwork(network, examples.inputs)[0].map((fitted, row) => examples.targets[0][row] - fitted);
    network = fitRidge({ ...examples, weights: huberWeights(errors, examples.weights) }, penalty);
  }
  return network;
}
