import type { Columns, Examples } from '../learn/examples';
import { randomNetwork } from '../learn/network';
import { predictNetwork } from '../learn/propagation';
import { type Training, type TrainingOptions, trainNetwork } from '../learn/train';
import { countBelow, sum, tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Task } from '../runner';
import { msg } from '../wording/message';
import { type DamageCase, lossIfDamaged, lossIn, spreadOf } from './cases';
import type { Structure } from './structure';

/** Noisy measurements of damaged states, and the case behind each. */
export interface Simulated {
  inputs: Columns;
  cases: DamageCase[];
}

/** What one element's network says of each row: the chance that it is damaged, and its expected loss, which is 0 if not. */
export interface ElementOutputs {
  chance: Float32Array;
  expectedLoss: Float32Array;
}

export interface NetworkScores {
  brier: number;
  /** The share of rows in which the damaged element was the likeliest. */
  located: number;
  /** The mean absolute error of that element's loss. */
  lossError: number;
}

// These were chosen by judgement.
const HIDDEN = 8;
const WEIGHT_DECAY = 0.002;
/** An epoch of Levenberg-Marquardt costs, and gains, far more than one of the other trainers'. */
const MOST_EPOCHS = { lm: 60, other: 1500 };
/** A network's input is about proportional to a shift up to this size, and logarithmic beyond it. */
const LINEAR_SHIFT = 0.03;

/** Squeezes large shifts, so that a network can still resolve the small ones. */
export function networkInput(shift: number): number {
  return Math.asinh(shift / LINEAR_SHIFT);
}

/** Draws damaged cases in proportion to their priors, and adds noise. The first of `all` is the intact one, and is skipped. */
export function simulateMeasurements(
  all: DamageCase[],
  errors: Pick<Structure, 'noise' | 'model_error'>,
  count: number,
  random: Random,
): Simulated {
  const damaged = all.slice(1);
  let total = 0;
  const cumulative: number[] = [];
  for (const { prior } of damaged) {
    total += prior;
    cumulative.push(total);
  }
  const cases = Array.from({ length: count }, () => damaged[countBelow(cumulative, random.next() * total)]);
  const spreads = cases.map((one) => spreadOf(one, errors));
  const inputs = all[0].shifts.map((_, mode) =>
    tabulate(Float32Array, count, (row) => networkInput(cases[row].shifts[mode] + spreads[row] * random.normal())),
  );
  return { inputs, cases };
}

/** One element's two targets: whether it is damaged, and its loss, which is zero if not. */
export function examplesFor({ inputs, cases }: Simulated, element: number): Examples {
  const losses = Float32Array.from(cases, ({ damage }) => lossIn(damage, element));
  return { inputs, targets: [losses.map(Math.sign), losses] };
}

export function predictElements(trainings: Training[], inputs: Columns): ElementOutputs[] {
  return trainings.map(({ network }) => {
    const [chance, expectedLoss] = predictNetwork(network, inputs);
    return { chance, expectedLoss };
  });
}

/** Each of the cases must have exactly one damaged element. */
export function scoreNetworks(trainings: Training[], { inputs, cases }: Simulated): NetworkScores {
  const outputs = predictElements(trainings, inputs);
  const scores = cases.map(({ damage }, row): NetworkScores => {
    const { element, loss } = damage[0];
    const chances = outputs.map(({ chance }) => chance[row]);
    return {
      brier: sum(chances.map((chance, other) => (chance - Number(other === element)) ** 2)),
      located: Number(chances.every((chance) => chance <= chances[element])),
      lossError: Math.abs(lossIfDamaged(outputs[element].expectedLoss[row], chances[element]) - loss),
    };
  });
  const meanOf = (score: keyof NetworkScores) => sum(scores.map((one) => one[score])) / scores.length;
  return { brier: meanOf('brier'), located: meanOf('located'), lossError: meanOf('lossError') };
}

/** A sigmoid network for each element, so that the work grows only in step with their number. */
export const trainElement: Task<
  { training: Examples; validation: Examples; element: number; seed: number } & Pick<
    TrainingOptions,
    'trainer' | 'seconds'
  >,
  Training
> = {
  name: 'trainElement',
  run({ training, validation, element, seed, trainer, seconds }, report) {
    const start = randomNetwork(
      {
        inputs: training.inputs.length,
        layers: [
          { size: HIDDEN, transfer: 'tansig' },
          { size: 2, transfer: 'logsig' },
        ],
      },
      new Random(seed, element),
    );
    return trainNetwork(
      start,
      { training, validation },
      {
        trainer,
        seconds,
        epochs: MOST_EPOCHS[trainer === 'lm' ? 'lm' : 'other'],
        penalties: start.weights.map(() => WEIGHT_DECAY),
        onEpoch: (epoch, training, validation) =>
          report({
            stage: msg`Training`,
            epoch: { run: String(element), epoch, training, validation },
          }),
      },
    );
  },
};
