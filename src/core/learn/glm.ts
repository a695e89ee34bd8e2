import { extent, quantiles, sum, systematicSample } from '../numeric/arrays';
import type { Learner } from './learner';
import type { Network } from './network';
import { trainNetwork } from './train';

/** An input's effect: straight between the knots, and level beyond them. */
export interface Term {
  knots: number[];
  effects: number[];
}

export interface Glm {
  kind: 'glm';
  intercept: number;
  terms: Term[];
}

// The prior standard deviations of a yes/no effect, of a slope across one standard deviation of its input, and of a
// change in slope at a knot. These and the constants below are chosen by judgement.
const INDICATOR_PRIOR = 0.8;
const SLOPE_PRIOR = 0.4;
const HINGE_PRIOR = 0.2;
/** The quantiles of an input at which its effect may change slope. */
const KNOT_QUANTILES = [0.2, 0.5, 0.8];
/** How many rows set an input's knots and its standard deviation. */
const SAMPLED_ROWS = 4000;
const MOST_EPOCHS = 50;
/** Fitting stops when an epoch lowers the total loss by less than this. */
const TOLERANCE = 0.02;

export function effectAt({ knots, effects }: Term, value: number): number {
  if (!(value > knots[0])) return effects[0];
  for (let knot = 1; knot < knots.length; knot++) {
    if (value < knots[knot])
      return (
        effects[knot - 1] +
        ((effects[knot] - effects[knot - 1]) * (value - knots[knot - 1])) / (knots[knot] - knots[knot - 1])
      );
  }
  return effects[effects.length - 1];
}

/** A straight line, and a hinge at each knot, each scaled so that its coefficient has a standard normal prior. */
function basisFor(column: Float32Array): { knots: number[]; functions: ((value: number) => number)[] } {
  const [low, high] = extent(column);
  const mean = sum(column) / column.length;
  if (low === high) return { knots: [low], functions: [] };
  if (column.every((value) => value === low || value === high)) {
    return { knots: [low, high], functions: [(value) => (INDICATOR_PRIOR * (value - mean)) / (high - low)] };
  }
  const sample = systematicSample(column, SAMPLED_ROWS);
  const deviation =
    Math.sqrt(sample.reduce((total, value) => total + (value - mean) ** 2, 0) / sample.length) || high - low;
  const innerKnots = [...new Set(quantiles(sample, KNOT_QUANTILES))].filter((knot) => knot > low && knot < high);
  // Each hinge opens away from the middle, which keeps it from standing in for the line.
  const hinge = (knot: number) => (value: number) =>
    (HINGE_PRIOR * Math.max(0, knot < mean ? knot - value : value - knot)) / deviation;
  return {
    knots: [low, ...innerKnots, high],
    functions: [(value) => (SLOPE_PRIOR * (value - mean)) / deviation, ...innerKnots.map(hinge)],
  };
}

/**
 * A generalised linear model (Nelder and Wedderburn 1972) on piecewise-linear splines. Ridge shrinkage keeps the
 * effects small where data is scarce. It is fitted as a network with no hidden layer, for which Levenberg-Marquardt
 * is Newton's method.
 */
export const glm: Learner<Glm> = {
  fit({ training }, { loss }) {
    const bases = training.inputs.map(basisFor);
    const inputs = bases.flatMap(({ functions }, input) => functions.map((basis) => training.inputs[input].map(basis)));
    const start: Network = {
      inputs: inputs.length,
      layers: [{ size: 1, transfer: 'purelin' }],
      weights: new Float64Array(inputs.length + 1),
    };
    // Every weight is penalised but the last, which is the intercept.
    const penalties = new Float64Array(inputs.length + 1).fill(1, 0, -1);
    const { weights } = trainNetwork(
      start,
      { training: { ...training, inputs } },
      { loss, penalties, epochs: MOST_EPOCHS, tolerance: TOLERANCE },
    ).network;
    let used = 0;
    const terms = bases.map(({ knots, functions }) => {
      const first = used;
      used += functions.length;
      const effect = (knot: number) =>
        functions.reduce((total, basis, at) => total + weights[first + at] * basis(knot), 0);
      return { knots, effects: knots.map(effect) };
    });
    return { kind: 'glm', intercept: weights[used], terms };
  },

  addParts({ intercept, terms }, inputs, parts) {
    terms.forEach((term, input) => {
      const column = inputs[input];
      const part = parts[input];
      for (let row = 0; row < column.length; row++) part[row] += effectAt(term, column[row]);
    });
    return intercept;
  },
};
