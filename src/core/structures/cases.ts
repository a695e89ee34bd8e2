import { Random } from '../numeric/random';
import type { Runner, Task } from '../runner';
import { msg } from '../wording/message';
import type { Calibration } from './calibrate';
import { ModalModel } from './modes';
import { elementCount, type Structure } from './structure';

export interface Damage {
  element: number;
  /** The share of its stiffness. */
  loss: number;
}

/** A simulated state: its damage, its prior probability, and the log of each frequency over the intact one. */
export interface DamageCase {
  damage: Damage[];
  prior: number;
  shifts: number[];
}

export const LOSS_RANGE = [0.05, 0.8];
const LOSS_STEPS = 24;
const DOUBLES_PER_PAIR = 14;
const [LEAST_DOUBLES, MOST_DOUBLES] = [300, 1500];
const PRIORS = { intact: 0.5, single: 0.42, double: 0.08 };
const BATCHES = 8;

export const simulateDamage: Task<{ structure: Structure; calibration: Calibration; damages: Damage[][] }, number[][]> =
  {
    name: 'simulateDamage',
    run({ structure, calibration: { modes, factors, calibrated }, damages }) {
      const model = new ModalModel(structure);
      return damages.map((damage) => {
        const hertz = model.frequencies(
          factors.map((factor, at) => factor * (1 - (damage.find(({ element }) => element === at)?.loss ?? 0))),
        );
        return modes.map((mode, at) => Math.log(hertz[mode] / calibrated[at]));
      });
    },
  };

/** The intact state first, then each element at each loss, then random pairs. */
export async function damageCases(
  structure: Structure,
  calibration: Calibration,
  seed: number,
  runner: Runner,
): Promise<DamageCase[]> {
  const count = elementCount(structure);
  const random = new Random(seed, 1);
  const [least, most] = LOSS_RANGE;
  const singles = Array.from({ length: count * LOSS_STEPS }, (_, at) => [
    { element: at % count, loss: least + ((most - least) * (Math.floor(at / count) + 0.5)) / LOSS_STEPS },
  ]);
  const pairs = Array.from({ length: count }, (_, second) =>
    Array.from({ length: second }, (_one, first) => [first, second]),
  ).flat();
  const each = Math.ceil(
    Math.max(LEAST_DOUBLES, Math.min(MOST_DOUBLES, DOUBLES_PER_PAIR * pairs.length)) / Math.max(1, pairs.length),
  );
  const doubles = pairs.flatMap((pair) =>
    Array.from({ length: each }, () => pair.map((element) => ({ element, loss: random.between(least, most) }))),
  );
  const damages = [[], ...singles, ...doubles];
  const size = Math.ceil(damages.length / BATCHES);
  const batches = Array.from({ length: BATCHES }, (_, at) => ({
    structure,
    calibration,
    damages: damages.slice(at * size, (at + 1) * size),
  }));
  const shifts = (await runner.map(simulateDamage, batches, msg`Simulating damage`)).flat();
  const priors = [PRIORS.intact, PRIORS.single / singles.length, PRIORS.double / doubles.length];
  return damages.map((damage, at) => ({ damage, prior: priors[damage.length], shifts: shifts[at] }));
}

/** A model errs more on a large shift than on a small one. */
const ERROR_IN_PROPORTION = 0.2;

/** The standard deviation of each measured shift about the case's. A shift compares two measurements, so it has the noise of both. */
export function spreadOf(
  { damage, shifts }: DamageCase,
  { noise, model_error }: Pick<Structure, 'noise' | 'model_error'>,
): number {
  const size = Math.hypot(...shifts) / Math.sqrt(shifts.length);
  return damage.length === 0
    ? Math.SQRT2 * noise
    : Math.hypot(Math.SQRT2 * noise, model_error, model_error && ERROR_IN_PROPORTION * size);
}
