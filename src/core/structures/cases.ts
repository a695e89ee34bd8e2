import { Random } from '../numeric/random';
import type { Runner, Task } from '../runner';
import { msg } from '../wording/message';
import type { Calibration } from './calibrate';
import { ModalModel } from './modes';
import { elementCount, type Structure } from './structure';

export interface Damage {
  element: number;
  /** The share of its stiffness that it has lost. */
  loss: number;
}

/** A simulated state: its damage, its prior probability, and the log of each frequency over the intact one. */
export interface DamageCase {
  damage: Damage[];
  prior: number;
  shifts: number[];
}

// Every constant here was chosen by judgement.
/** A smaller loss is hidden by noise, and a larger one is plain to see. */
export const LOSS = { least: 0.05, most: 0.8 };
/** Each element is simulated alone at this many evenly spaced losses. */
const LOSS_STEPS = 24;
/** How many cases of two damaged elements to simulate: for each pair, within bounds on the total. */
const DOUBLES = { perPair: 14, least: 300, most: 1500 };
/** The chances, before any measurement, of no damage and of damage in one and in two elements. */
const PRIORS = { intact: 0.5, single: 0.42, double: 0.08 };
/** A model errs more on a large shift than on a small one: by this share of the shift. */
const PROPORTIONAL_ERROR = 0.2;
/** The simulation is shared among threads in this many parts, which do not affect the result. */
const BATCHES = 8;

/** The loss of an element if it is damaged, from its expected loss and its chance of damage. */
export function lossIfDamaged(expectedLoss: number, chance: number): number {
  return Math.max(LOSS.least, Math.min(LOSS.most, expectedLoss / chance || 0));
}

export function lossIn(damage: Damage[], element: number): number {
  return damage.find((one) => one.element === element)?.loss ?? 0;
}

export const simulateDamage: Task<{ structure: Structure; calibration: Calibration; damages: Damage[][] }, number[][]> =
  {
    name: 'simulateDamage',
    run({ structure, calibration: { modes, factors, calibrated }, damages }) {
      const model = new ModalModel(structure);
      return damages.map((damage) => {
        const hertz = model.frequencies(factors.map((factor, at) => factor * (1 - lossIn(damage, at))));
        return modes.map((mode, at) => Math.log(hertz[mode] / calibrated[at]));
      });
    },
  };

function singleDamages(elements: number): Damage[][] {
  return Array.from({ length: elements * LOSS_STEPS }, (_, at) => {
    const step = Math.floor(at / elements);
    const loss = LOSS.least + ((LOSS.most - LOSS.least) * (step + 0.5)) / LOSS_STEPS;
    return [{ element: at % elements, loss }];
  });
}

function doubleDamages(elements: number, random: Random): Damage[][] {
  const pairs: number[][] = [];
  for (let second = 0; second < elements; second++)
    for (let first = 0; first < second; first++) pairs.push([first, second]);
  const total = Math.max(DOUBLES.least, Math.min(DOUBLES.most, DOUBLES.perPair * pairs.length));
  return pairs.flatMap((pair) =>
    Array.from({ length: Math.ceil(total / pairs.length) }, () =>
      pair.map((element) => ({ element, loss: random.between(LOSS.least, LOSS.most) })),
    ),
  );
}

/** The intact state first, then each element at each loss, then random pairs. */
export async function damageCases(
  structure: Structure,
  calibration: Calibration,
  seed: number,
  runner: Runner,
): Promise<DamageCase[]> {
  const count = elementCount(structure);
  const singles = singleDamages(count);
  const doubles = doubleDamages(count, new Random(seed, 1));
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

/** The standard deviation of each measured shift about the case's. */
export function spreadOf(
  { damage, shifts }: DamageCase,
  { noise, model_error }: Pick<Structure, 'noise' | 'model_error'>,
): number {
  // A shift compares two measurements, so it has the noise of both.
  const shiftNoise = Math.SQRT2 * noise;
  if (damage.length === 0) return shiftNoise;
  const rmsShift = Math.hypot(...shifts) / Math.sqrt(shifts.length);
  const proportional = model_error > 0 ? PROPORTIONAL_ERROR * rmsShift : 0;
  return Math.hypot(shiftNoise, model_error, proportional);
}
