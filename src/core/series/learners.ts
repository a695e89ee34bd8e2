import { type Examples, takeExamples } from '../learn/examples';
import { fitModel, predict } from '../learn/models';
import { predictNetwork } from '../learn/propagation';
import { fitRobustRidge, huberWeights } from '../learn/robust';
import { chooseTimeLagged, predictTimeLagged, type TimedExamples, type TimeLaggedOptions } from '../learn/time-lagged';
import { gather, indices, systematicSample } from '../numeric/arrays';
import { byLead, type Cases } from './cases';
import type { Features } from './features';

/** Cases with their inputs. What is learned is the base forecast's error. */
export interface Dataset extends Cases, Features {
  errors: Float32Array;
  weights: Float32Array;
}

/** A fitted model, which predicts the base forecast's error in each case. */
export type Corrector = (data: Dataset) => Float32Array;

export function sliceDataset(data: Dataset, start: number, end?: number): Dataset {
  const slice = (column: Float32Array) => column.subarray(start, end);
  return {
    origins: data.origins.subarray(start, end),
    targets: data.targets.subarray(start, end),
    recent: data.recent.map(slice),
    seasonal: data.seasonal.map(slice),
    detail: data.detail.map(slice),
    context: data.context.map(slice),
    errors: slice(data.errors),
    weights: slice(data.weights),
  };
}

// Every setting here was chosen by judgement.
/** The ridge penalty grows by one for each `casesPerUnit` cases, up to `most`. */
const PENALTY = { casesPerUnit: 10, most: 100 };
/** The share of the ridge's prediction that the trees start from. */
const RIDGE_OFFSET = 0.6;
const TREES = { depth: 5, rate: 0.1, ridge: 50, leastCurvature: 40, inputShare: 0.3, rowShare: 0.3, edgeRows: 700 };
/** There is one more round of boosting for each `casesEach` cases. */
const ROUNDS = { least: 15, casesEach: 300, most: 60 };
/** This bounds the time that trying each memory and hidden size takes. */
const MOST_NETWORK_ROWS = 3000;

function linear({ recent, seasonal, detail, errors, weights }: Dataset): Examples {
  return { inputs: [...recent, ...seasonal, ...detail], targets: [errors], weights };
}

/** A robust ridge regression for each band of leads. A band with no cases uses the nearest shorter one's. */
export function fitLinear(data: Dataset): Corrector {
  const examples = linear(data);
  const networks = byLead(data).map((rows) =>
    rows.length > 0
      ? fitRobustRidge(takeExamples(examples, rows), Math.min(PENALTY.most, rows.length / PENALTY.casesPerUnit))
      : undefined,
  );
  return (cases) => {
    const outputs = new Float32Array(cases.targets.length);
    byLead(cases).forEach((rows, band) => {
      const network = networks.findLast((fitted, other) => fitted && other <= band);
      if (!network || rows.length === 0) return;
      const [values] = predictNetwork(network, takeExamples(linear(cases), rows).inputs);
      for (let at = 0; at < rows.length; at++) outputs[rows[at]] = values[at];
    });
    return outputs;
  };
}

/** Squared loss under these weights is nearly absolute loss. */
function robustWeights(data: Dataset, fitted: Float32Array): Float32Array {
  return huberWeights(
    data.errors.map((error, at) => error - fitted[at]),
    data.weights,
  );
}

/**
 * Stochastic gradient boosting of trees (Friedman 2002). The trees start from part of the ridge's prediction, which they
 * could otherwise only approach in steps.
 */
export function fitTrees(data: Dataset, ridge: Corrector, seed: number): Corrector {
  const inputsOf = (given: Dataset, fitted: Float32Array) => [...linear(given).inputs, ...given.context, fitted];
  const fitted = ridge(data);
  const training = {
    inputs: inputsOf(data, fitted),
    targets: [data.errors],
    weights: robustWeights(data, fitted),
    offsets: fitted.map((value) => RIDGE_OFFSET * value),
  };
  const rounds = Math.round(Math.min(ROUNDS.most, ROUNDS.least + fitted.length / ROUNDS.casesEach));
  const model = fitModel('boosting', { training }, { loss: 'squared', seed, boosting: { ...TREES, rounds } });
  return (cases) => {
    const byRidge = ridge(cases);
    return predict(model, inputsOf(cases, byRidge)).map((value, at) => value + RIDGE_OFFSET * byRidge[at]);
  };
}

/**
 * A focused time-lagged network (Nguyễn Hướng Điền and others, 2009). `signal` is the base forecast's past errors, which
 * the network sees only through its memory.
 */
export function fitNetwork(
  signal: Float32Array,
  training: Dataset,
  validation: Dataset,
  ridge: Corrector,
  options: TimeLaggedOptions,
) {
  const moments = (data: Dataset): TimedExamples => ({
    steps: data.origins,
    inputs: [...data.seasonal, ...data.context],
    targets: [data.errors],
  });
  const sampled = (data: Dataset) => {
    const rows = systematicSample(indices(data.errors.length), MOST_NETWORK_ROWS);
    return {
      ...takeExamples({ ...moments(data), weights: robustWeights(data, ridge(data)) }, rows),
      steps: gather(data.origins, rows),
    };
  };
  const { chosen, trials } = chooseTimeLagged(
    { signals: [signal], training: sampled(training), validation: sampled(validation) },
    options,
  );
  const correct: Corrector = (cases) => predictTimeLagged(chosen, [signal], moments(cases))[0];
  return { correct, trials };
}
