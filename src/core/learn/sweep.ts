import { InputError } from '../errors';
import { gather, indices, sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Runner, Task } from '../runner';
import { msg } from '../wording/message';
import { type ErrorSurface, errorSurface } from './error-surface';
import { type Columns, takeExamples } from './examples';
import { areaUnder, type Confusion, type Curve, confusionAt, rocCurve, thinned } from './metrics';
import { randomNetwork, singleHiddenLayer, weightsBefore } from './network';
import { predictNetwork } from './propagation';
import { applyScales, rangeScale } from './scaling';
import { MOST_WEIGHTS, type Sets, type Training, trainNetwork } from './train';
import type { TrainerName } from './trainer-names';

export interface SweepOptions {
  /** The least and greatest hidden size; each size between is trained too. */
  hidden: [number, number];
  trainer: TrainerName;
  seed: number;
}

export interface Sweep {
  /** The size with the lowest validation error. */
  hidden: number;
  /** Measured on the held-out rows, as are `confusion` and `roc`. */
  auc: number;
  confusion: Confusion;
  roc: Curve;
  /** The total over all the sizes. */
  epochs: number;
  sizes: { hidden: number; auc: number; validationError: number; epochs: number }[];
  best: Training;
  surface: ErrorSurface;
  /** The chosen network's output for every row. */
  scores: Float32Array;
  heldOut: Int32Array;
}

/** With fewer rows, the validation and test sets would hold one or two each. */
const LEAST_ROWS = 20;
/** The paper's split: this share of the rows is used to develop the network, and the rest are held out. */
const DEVELOPMENT_SHARE = 0.7;
// Within those rows, training ends at the first share and validation at the second. The rest are the test set.
const TRAINING_END = 0.7;
const VALIDATION_END = 0.85;
/** An output of this or more predicts a 1. */
const THRESHOLD = 0.5;

export const trainOneSize: Task<{ sets: Sets; hidden: number; trainer: TrainerName; seed: number }, Training> = {
  name: 'trainOneSize',
  run({ sets, hidden, trainer, seed }, report) {
    const start = randomNetwork(singleHiddenLayer(sets.training.inputs.length, hidden), new Random(seed, hidden));
    const run = String(hidden);
    return trainNetwork(start, sets, {
      trainer,
      onEpoch: (epoch, training, validation) =>
        report({ stage: msg`Training`, epoch: { run, epoch, training, validation } }),
    });
  },
};

function requireBothOutcomes(target: Float32Array, rows: Int32Array, name: string): void {
  const positives = sum(gather(target, rows));
  if (positives === 0 || positives === rows.length) {
    throw new InputError(
      msg`The ${name} rows of the random split all have the same outcome. More rows of the rarer outcome are needed.`,
    );
  }
}

/**
 * The protocol of the pipe-break paper (Phạm, Hồ and Nguyễn 2020) for a 0/1 target: a random 70/30 split, the 70% split
 * again 70/15/15, and one network for each hidden size. Unlike the paper, it picks the size on validation error, never
 * on the held-out rows.
 */
export async function sweepHiddenSizes(
  inputs: Columns,
  target: Float32Array,
  options: SweepOptions,
  runner: Runner,
): Promise<Sweep> {
  const { trainer, seed } = options;
  const [least, most] = options.hidden;
  if (target.length < LEAST_ROWS)
    throw new InputError(msg`There are only ${target.length} usable rows; training needs at least ${LEAST_ROWS}.`);
  const weightCount = weightsBefore(singleHiddenLayer(inputs.length, most));
  if (weightCount > MOST_WEIGHTS) {
    throw new InputError(
      msg`${most} hidden neurons on ${inputs.length} inputs make ${weightCount} weights; the limit is ${MOST_WEIGHTS}. Use fewer of either.`,
    );
  }
  const order = new Random(seed).shuffle(indices(target.length));
  const developmentEnd = Math.round(DEVELOPMENT_SHARE * order.length);
  const trainingEnd = Math.round(TRAINING_END * developmentEnd);
  const validationEnd = Math.round(VALIDATION_END * developmentEnd);
  const trainingRows = order.slice(0, trainingEnd);
  const heldOut = order.slice(developmentEnd);
  requireBothOutcomes(target, trainingRows, 'training');
  requireBothOutcomes(target, heldOut, 'held-out');
  const scales = inputs.map((column) => rangeScale(gather(column, trainingRows)));
  const all = { inputs: applyScales(inputs, scales), targets: [target] };
  const sets = {
    training: takeExamples(all, trainingRows),
    validation: takeExamples(all, order.subarray(trainingEnd, validationEnd)),
    test: takeExamples(all, order.subarray(validationEnd, developmentEnd)),
  };
  const largestFirst = Array.from({ length: most - least + 1 }, (_, step) => ({
    sets,
    hidden: most - step,
    trainer,
    seed,
  }));
  const runs = (await runner.map(trainOneSize, largestFirst, msg`Training`)).reverse();

  const heldOutSet = takeExamples(all, heldOut);
  const rocs = runs.map(({ network }) =>
    rocCurve(predictNetwork(network, heldOutSet.inputs)[0], heldOutSet.targets[0]),
  );
  const sizes = runs.map(({ errors, bestEpoch, epochs }, at) => ({
    hidden: least + at,
    auc: areaUnder(rocs[at]),
    validationError: errors.validation[bestEpoch],
    epochs,
  }));
  const { hidden, auc } = sizes.reduce((best, size) => (size.validationError < best.validationError ? size : best));
  const best = runs[hidden - least];
  const scores = predictNetwork(best.network, all.inputs)[0];
  return {
    hidden,
    auc,
    confusion: confusionAt(gather(scores, heldOut), heldOutSet.targets[0], THRESHOLD),
    roc: thinned(rocs[hidden - least]),
    epochs: sum(sizes.map(({ epochs }) => epochs)),
    sizes,
    best,
    surface: errorSurface(best.network, sets.training),
    scores,
    heldOut,
  };
}
