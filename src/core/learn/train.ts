import { InputError } from '../errors';
import { Random } from '../numeric/random';
import { withWorkspace } from '../numeric/workspace';
import { msg } from '../wording/message';
import type { Examples, Loss } from './examples';
import { gradientDescent } from './gradient-descent';
import { levenbergMarquardt } from './levenberg-marquardt';
import { type Network, STEP_TRANSFERS } from './network';
import { Objective, type Point, type Trainer } from './objective';
import { Propagation } from './propagation';
import { hybrid, swarmFirst, swarmOnly } from './swarm';
import type { TrainerName } from './trainer-names';

const TRAINERS: Record<TrainerName, Trainer> = {
  lm: levenbergMarquardt,
  gd: gradientDescent,
  hybrid,
  pso: swarmOnly,
  'pso-init': swarmFirst,
};

/** Levenberg-Marquardt's memory grows with the square of this, and its time with the cube. */
export const MOST_WEIGHTS = 6000;

/** The default of MATLAB's trainlm. */
const DEFAULT_EPOCHS = 1000;
export interface Sets {
  training: Examples;
  /** Stops training, and picks the epoch that is kept. */
  validation?: Examples;
  /** Its error is recorded, but has no effect on training. */
  test?: Examples;
}

export interface TrainingOptions {
  trainer?: TrainerName;
  loss?: Loss;
  /** A ridge penalty for each weight. */
  penalties?: Float64Array;
  epochs?: number;
  /**
   * Stop once an epoch lowers the total loss by less than this. It applies only to Levenberg-Marquardt: the other
   * trainers take small steps even when they are far from a minimum.
   */
  tolerance?: number;
  /** Stop on the clock, and not on validation error. It is for comparing trainers, since the result then depends on the machine. */
  seconds?: number;
  onEpoch?: (epoch: number, training: number, validation: number) => void;
}

export interface Training {
  network: Network;
  /** Twice the mean loss (for squared loss, the mean squared error) from epoch 0; empty for a set not given. */
  errors: Record<keyof Sets, number[]>;
  epochs: number;
  bestEpoch: number;
  /** The first and last epoch of each swarm phase. */
  swarms?: [number, number][];
}

/** Trains a network with early stopping: given a validation set, it keeps the weights of the epoch that did best on it. */
export function trainNetwork(start: Network, sets: Sets, options: TrainingOptions = {}): Training {
  const { trainer = 'lm', loss = 'squared', epochs = DEFAULT_EPOCHS, seconds } = options;
  const tolerance = trainer === 'lm' ? (options.tolerance ?? 0) : 0;
  const deadline = performance.now() + 1000 * (seconds ?? 0);
  const flat = start.layers.find(({ transfer }) => STEP_TRANSFERS.includes(transfer));
  if (flat)
    throw new InputError(
      msg`A gradient cannot train a ${flat.transfer} layer, which has no slope. Use logsig or tansig, or have no hidden layer, so that the perceptron rule applies.`,
    );
  return withWorkspace(() => {
    const objective = new Objective(new Propagation(start, sets.training, loss), options.penalties);
    const watched = (['validation', 'test'] as const).flatMap((name) => {
      const examples = sets[name];
      return examples ? [{ name, pass: new Propagation(start, examples, loss) }] : [];
    });
    const { patience, start: startTrainer } = TRAINERS[trainer];
    // The starting weights came from the caller's seed, so a stream keyed by them follows that seed too.
    const keys = start.weights.slice(0, 4).map((weight) => weight * 2 ** 30);
    const step = startTrainer(objective, new Random(...keys));
    const swarms: [number, number][] = [];
    const errors: Training['errors'] = { training: [], validation: [], test: [] };
    let point: Point = { weights: start.weights, value: objective.value(start.weights) };
    let best = { weights: point.weights, epoch: 0 };
    let gain = Infinity;
    let epoch = 0;
    for (; ; epoch++) {
      errors.training.push((2 * (point.value - objective.penalty(point.weights))) / objective.size);
      for (const { name, pass } of watched) errors[name].push((2 * pass.totalLoss(point.weights)) / pass.totalWeight);
      if (!sets.validation || errors.validation[epoch] < errors.validation[best.epoch])
        best = { weights: point.weights, epoch };
      options.onEpoch?.(epoch, errors.training[epoch], errors.validation[epoch]);
      const goOn = seconds
        ? performance.now() < deadline
        : epoch < epochs && epoch - best.epoch < patience && gain >= tolerance;
      if (!goOn) break;
      const next = step(point);
      if (!next) break;
      if (next.swarm && point.swarm) swarms[swarms.length - 1][1] = epoch + 1;
      else if (next.swarm) swarms.push([epoch + 1, epoch + 1]);
      gain = point.value - next.value;
      point = next;
    }
    return { network: { ...start, weights: best.weights }, errors, epochs: epoch, bestEpoch: best.epoch, swarms };
  });
}
