import { InputError } from '../errors';
import { gather, indices, sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { withWorkspace } from '../numeric/workspace';
import type { Runner, Task } from '../runner';
import { msg } from '../wording/message';
import { type Columns, type Examples, takeExamples } from './examples';
import { areaUnder, type Confusion, type Curve, confusionAt, rocCurve, thinned } from './metrics';
import { fanIn, type Network, randomNetwork, singleHiddenLayer, weightsBefore } from './network';
import { Propagation, predictNetwork } from './propagation';
import { applyScales, rangeScale } from './scaling';
import { MOST_WEIGHTS, type Sets, type Training, trainNetwork } from './train';
import type { TrainerName } from './trainer-names';

export interface SweepOptions {
  /** The least and greatest hidden size; each size between is trained too. */
  hidden: [number, number];
  trainer: TrainerName;
  seed: number;
}

export interface ErrorSurface {
  weights: number[];
  biases: number[];
  /** By weight, then bias. */
  errors: number[][];
}

export interface Sweep {
  /** The size with the lowest validation error. */
  hidden: number;
  /** On the held-out rows, as are `confusion` (at 0.5) and `roc`. */
  auc: number;
  confusion: Confusion;
  roc: Curve;
  /** Over all the sizes. */
  epochs: number;
  sizes: { hidden: number; auc: number; validationError: number; epochs: number }[];
  best: Training;
  surface: ErrorSurface;
  /** The chosen network's output for every row. */
  scores: Float32Array;
  heldOut: Int32Array;
}

const LEAST_ROWS = 20;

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

/** The training error as the first-layer weight of largest size, and its neuron's bias, move about their trained values. */
function errorSurface(network: Network, training: Examples): ErrorSurface {
  const count = fanIn(network, 0);
  const sizes = network.weights
    .slice(0, weightsBefore(network, 1))
    .map((weight, at) => (at % count === count - 1 ? -1 : Math.abs(weight)));
  const weightAt = sizes.indexOf(Math.max(...sizes));
  const biasAt = weightAt - (weightAt % count) + count - 1;
  const around = (at: number) => Array.from({ length: 21 }, (_, step) => network.weights[at] + (step - 10) * 0.4);
  const [weights, biases] = [around(weightAt), around(biasAt)];
  return withWorkspace(() => {
    const pass = new Propagation(
      network,
      takeExamples(training, indices(Math.min(training.targets[0].length, 2000))),
      'squared',
    );
    const errors = weights.map((weight) =>
      biases.map(
        (bias) => (2 * pass.totalLoss(network.weights.with(weightAt, weight).with(biasAt, bias))) / pass.totalWeight,
      ),
    );
    return { weights, biases, errors };
  });
}

/**
 * The pipe-break paper's protocol for a 0/1 target: a random 70/30 split, the 70% split again 70/15/15, and one
 * network for each hidden size. Unlike the paper, it picks the size on validation error, never on the held-out rows.
 */
export async function sweepHiddenSizes(
  inputs: Columns,
  target: Float32Array,
  options: SweepOptions,
  runner: Runner,
): Promise<Sweep> {
  const {
    hidden: [least, most],
    trainer,
    seed,
  } = options;
  if (target.length < LEAST_ROWS)
    throw new InputError(msg`There are only ${target.length} usable rows; training needs at least ${LEAST_ROWS}.`);
  const weightCount = weightsBefore(singleHiddenLayer(inputs.length, most));
  if (weightCount > MOST_WEIGHTS) {
    throw new InputError(
      msg`${most} hidden neurons on ${inputs.length} inputs make ${weightCount} weights; the limit is ${MOST_WEIGHTS}. Use fewer of either.`,
    );
  }
  const order = new Random(seed).shuffle(indices(target.length));
  const held = Math.round(0.7 * order.length);
  const [fitted, checked] = [Math.round(0.7 * held), Math.round(0.85 * held)];
  const [trainingRows, heldOut] = [order.slice(0, fitted), order.slice(held)];
  for (const [rows, name] of [
    [trainingRows, 'training'],
    [heldOut, 'held-out'],
  ] as const) {
    if (sum(gather(target, rows)) % rows.length === 0) {
      throw new InputError(
        msg`The ${name} rows of the random split all have the same outcome. More rows of the rarer outcome are needed.`,
      );
    }
  }
  const all = {
    inputs: applyScales(
      inputs,
      inputs.map((column) => rangeScale(gather(column, trainingRows))),
    ),
    targets: [target],
  };
  const sets = {
    training: takeExamples(all, trainingRows),
    validation: takeExamples(all, order.subarray(fitted, checked)),
    test: takeExamples(all, order.subarray(checked, held)),
  };
  const largestFirst = Array.from({ length: most - least + 1 }, (_, step) => ({
    sets,
    hidden: most - step,
    trainer,
    seed,
  }));
  const runs = (await runner.map(trainOneSize, largestFirst, msg`Training`)).reverse();

  const judged = takeExamples(all, heldOut);
  const rocs = runs.map(({ network }) => rocCurve(predictNetwork(network, judged.inputs)[0], judged.targets[0]));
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
    confusion: confusionAt(gather(scores, heldOut), judged.targets[0], 0.5),
    roc: thinned(rocs[hidden - least]),
    epochs: sum(sizes.map(({ epochs }) => epochs)),
    sizes,
    best,
    surface: errorSurface(best.network, sets.training),
    scores,
    heldOut,
  };
}
