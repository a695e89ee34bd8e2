import { Matrix, solve } from 'ml-matrix';
import { InputError } from '../errors';
import { sum } from '../numeric/arrays';
import { figure, msg } from '../wording/message';
import { short } from '../wording/numbers';
import type { ModalModel } from './modes';

export interface Calibration {
  /** For each measured frequency, which of the model's modes it is, from 0. */
  modes: number[];
  /** Each element's stiffness, as a multiple of the one described. */
  factors: number[];
  described: number[];
  calibrated: number[];
}

/** Prior standard deviations of log stiffness, for one element and for all together, and of a log frequency. */
const [ELEMENT_SPREAD, COMMON_SPREAD, FREQUENCY_SPREAD] = [0.05, 1, 0.01];
const WORST_MISFIT = 0.1;

/** A free frame's numbering may or may not count its rigid-body mode, so the one that fits better is taken. */
function matchModes(model: ModalModel, numbers: number[], intact: number[]): number[] {
  const hertz = model.frequencies();
  const misfit = (modes: number[]) => sum(modes.map((mode, at) => Math.log(intact[at] / hertz[mode]) ** 2));
  const [best] = [1, 1 + model.rigidModes, Math.min(1, ...numbers)]
    .map((first) => numbers.map((number) => number - first))
    .filter((modes) => !Number.isNaN(misfit(modes)))
    .sort((a, b) => misfit(a) - misfit(b));
  if (!best)
    throw new InputError(
      msg`The measurements go up to mode ${Math.max(...numbers)}, but the structure has only ${model.modeCount}. Check its description.`,
    );
  return best;
}

/** Updates the stiffnesses by regularised Gauss-Newton steps, so that the model gives the intact frequencies. */
export function calibrate(model: ModalModel, elements: number, numbers: number[], intact: number[]): Calibration {
  const modes = matchModes(model, numbers, intact);
  const at = (factors?: number[]) => {
    const all = model.modes(Math.max(...modes) + 1, factors);
    return modes.map((mode) => all[mode]);
  };
  const prior = Matrix.eye(elements)
    .mul(ELEMENT_SPREAD ** 2)
    .add(COMMON_SPREAD ** 2);
  let logs = Matrix.zeros(elements, 1);
  const factors = () => logs.to1DArray().map(Math.exp);
  for (let step = 0; step < 5; step++) {
    const now = at(factors());
    const slopes = new Matrix(now.map(({ energy }) => energy)).div(2);
    const wanted = Matrix.columnVector(now.map(({ hertz }, mode) => Math.log(intact[mode] / hertz))).add(
      slopes.mmul(logs),
    );
    const gain = prior.mmul(slopes.transpose());
    logs = gain.mmul(solve(slopes.mmul(gain).add(Matrix.eye(modes.length).mul(FREQUENCY_SPREAD ** 2)), wanted));
  }
  const [described, calibrated] = [at(), at(factors())].map((found) => found.map(({ hertz }) => hertz));
  if (calibrated.some((hertz, mode) => !(Math.abs(hertz / intact[mode] - 1) < WORST_MISFIT)))
    throw new InputError(
      msg`The structure as described has frequencies of ${described.map(short).join(', ')} Hz, and no likely change of stiffness brings them within ${figure(WORST_MISFIT, 'percent')} of the intact ${intact.map(short).join(', ')} Hz. Check the supports, and that each column has its mode's number.`,
    );
  return { modes, factors: factors(), described, calibrated };
}
