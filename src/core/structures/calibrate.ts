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

// These were chosen by judgement.
/** Prior standard deviations of log stiffness. A description is often out as a whole, and seldom in one element. */
const ELEMENT_SPREAD = 0.05;
const COMMON_SPREAD = 1;
/** The standard deviation of a measured log frequency about the model's. */
const FREQUENCY_SPREAD = 0.01;
/** Log frequency is nearly linear in log stiffness, so a few steps are enough. */
const ITERATIONS = 5;
/** A model that is still out by this share of any frequency is not of the structure that was measured. */
const WORST_MISFIT = 0.1;

/** A free frame's numbering may or may not count its rigid-body mode, so the one that fits better is taken. */
function matchModes(model: ModalModel, numbers: number[], intact: number[]): number[] {
  const hertz = model.frequencies();
  const misfit = (modes: number[]) => sum(modes.map((mode, at) => Math.log(intact[at] / hertz[mode]) ** 2));
  const possibleFirstNumbers = [1, 1 + model.rigidModes, Math.min(1, ...numbers)];
  const [best] = possibleFirstNumbers
    .map((first) => numbers.map((number) => number - first))
    .filter((modes) => !Number.isNaN(misfit(modes)))
    .sort((a, b) => misfit(a) - misfit(b));
  if (!best)
    throw new InputError(
      msg`The measurements go up to mode ${Math.max(...numbers)}, but the structure has only ${model.modeCount}. Check its description.`,
    );
  return best;
}

/**
 * Sensitivity-based model updating: Gauss-Newton steps towards the most probable log stiffnesses, given the intact
 * frequencies and a normal prior. `numbers` are the modes' numbers, as the file gives them.
 */
export function calibrate(model: ModalModel, elements: number, numbers: number[], intact: number[]): Calibration {
  const modes = matchModes(model, numbers, intact);
  const measuredModes = (factors?: number[]) => {
    const all = model.modes(Math.max(...modes) + 1, factors);
    return modes.map((mode) => all[mode]);
  };
  const priorCovariance = Matrix.eye(elements)
    .mul(ELEMENT_SPREAD ** 2)
    .add(COMMON_SPREAD ** 2);
  const noiseCovariance = Matrix.eye(modes.length).mul(FREQUENCY_SPREAD ** 2);
  let logFactors = Matrix.zeros(elements, 1);
  const factors = () => logFactors.to1DArray().map(Math.exp);
  for (let step = 0; step < ITERATIONS; step++) {
    const current = measuredModes(factors());
    const jacobian = new Matrix(current.map(({ energy }) => energy)).div(2);
    const residuals = Matrix.columnVector(current.map(({ hertz }, mode) => Math.log(intact[mode] / hertz)));
    // The prior is centred on the description, so the residuals are taken back to there.
    const fromPrior = residuals.add(jacobian.mmul(logFactors));
    const crossCovariance = priorCovariance.mmul(jacobian.transpose());
    const residualCovariance = jacobian.mmul(crossCovariance).add(noiseCovariance);
    logFactors = crossCovariance.mmul(solve(residualCovariance, fromPrior));
  }
  const described = measuredModes().map(({ hertz }) => hertz);
  const calibrated = measuredModes(factors()).map(({ hertz }) => hertz);
  if (calibrated.some((hertz, mode) => !(Math.abs(hertz / intact[mode] - 1) < WORST_MISFIT)))
    throw new InputError(
      msg`The structure as described has frequencies of ${described.map(short).join(', ')} Hz, and no likely change of stiffness brings them within ${figure(WORST_MISFIT, 'percent')} of the intact ${intact.map(short).join(', ')} Hz. Check the supports, and that each column has its mode's number.`,
    );
  return { modes, factors: factors(), described, calibrated };
}
