import type { Columns, Examples } from '../learn/examples';
import { randomNetwork } from '../learn/network';
import { type Training, type TrainingOptions, trainNetwork } from '../learn/train';
import { countBelow, tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Task } from '../runner';
import { msg } from '../wording/message';
import { type DamageCase, spreadOf } from './cases';
import type { Structure } from './structure';

/** Noisy measurements of damaged states, and the case behind each. */
export interface Simulated {
  inputs: Columns;
  cases: DamageCase[];
}

const HIDDEN = 8;
const WEIGHT_DECAY = 0.002;
const MOST_EPOCHS = { lm: 60, other: 1500 };

/** Squeezes large shifts, so that a network can still resolve the small ones. */
export function networkInput(shift: number): number {
  return Math.asinh(shift / 0.03);
}

export function simulateMeasurements(
  all: DamageCase[],
  errors: Pick<Structure, 'noise' | 'model_error'>,
  count: number,
  random: Random,
): Simulated {
  const damaged = all.slice(1);
  let total = 0;
  const running = damaged.map(({ prior }) => {
    total += prior;
    return total;
  });
  const cases = Array.from({ length: count }, () => damaged[countBelow(running, random.next() * total)]);
  const spreads = cases.map((one) => spreadOf(one, errors));
  const inputs = all[0].shifts.map((_, mode) =>
    tabulate(Float32Array, count, (row) => networkInput(cases[row].shifts[mode] + spreads[row] * random.normal())),
  );
  return { inputs, cases };
}

/** One element's two targets: whether it is damaged, and its loss, which is zero if not. */
export function examplesFor({ inputs, cases }: Simulated, element: number): Examples {
  const losses = Float32Array.from(cases, ({ damage }) => damage.find((one) => one.element === element)?.loss ?? 0);
  return { inputs, targets: [losses.map(Math.sign), losses] };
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
        onEpoch: (epoch, ...errors) =>
          report({
            stage: msg`Training`,
            epoch: { run: String(element), epoch, training: errors[0], validation: errors[1] },
          }),
      },
    );
  },
};
