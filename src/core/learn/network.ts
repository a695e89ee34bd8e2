import { tabulate } from '../numeric/arrays';
import type { Random } from '../numeric/random';

/** The transfer functions, mostly by MATLAB's names. The kernels know each by its position in this list. */
export const TRANSFERS = [
  'purelin',
  'logsig',
  'tansig',
  'poslin',
  'satlin',
  'satlins',
  'gaussian',
  'hardlim',
  'hardlims',
  'compet',
] as const;
export type Transfer = (typeof TRANSFERS)[number];

/** These are flat wherever they are smooth, so no gradient passes through them. */
export const STEP_TRANSFERS: readonly Transfer[] = ['hardlim', 'hardlims', 'compet'];

export interface Layer {
  size: number;
  transfer: Transfer;
}

export interface Shape {
  inputs: number;
  /** The hidden layers, then the output layer. */
  layers: Layer[];
}

/** A feed-forward network, a = f(Wp + b) layer by layer. */
export interface Network extends Shape {
  /** Layer by layer and neuron by neuron: its input weights, then its bias. */
  weights: Float64Array;
}

/** How many weights each neuron of a layer has, the bias included. */
export function fanIn({ inputs, layers }: Shape, layer: number): number {
  return (layer === 0 ? inputs : layers[layer - 1].size) + 1;
}

/** Where a layer's weights start; one past the last layer, how many there are in all. */
export function weightsBefore(shape: Shape, layer = shape.layers.length): number {
  return shape.layers.slice(0, layer).reduce((count, { size }, earlier) => count + size * fanIn(shape, earlier), 0);
}

/** A network whose weights are drawn uniformly from within ±`limit`. */
export function randomNetwork(shape: Shape, random: Random, limit = 0.5): Network {
  return { ...shape, weights: tabulate(Float64Array, weightsBefore(shape), () => random.between(-limit, limit)) };
}

/** One hidden logsig layer under one linear output. */
export function singleHiddenLayer(inputs: number, hidden: number): Shape {
  return {
    inputs,
    layers: [
      { size: hidden, transfer: 'logsig' },
      { size: 1, transfer: 'purelin' },
    ],
  };
}
