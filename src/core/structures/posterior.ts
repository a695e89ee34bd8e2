import type { DamageCase } from './cases';
import { chiSquaredLimit } from './chi-squared';

export interface Posterior {
  /** The probability that there is any damage. */
  probability: number;
  /** Whether any case, damaged or not, passes a chi-squared test at 99.9%. */
  fits: boolean;
  /** Supposing that there is damage: each element's chance of having it, and its expected loss, which is 0 if not. */
  chance: Float64Array;
  expectedLoss: Float64Array;
}

/** Of the errors' Student distribution. Chosen by judgement: real structures stray further than a normal one allows. */
const DEGREES_OF_FREEDOM = 8;

/**
 * Bayes's rule over the simulated cases, with a multivariate Student likelihood.
 *
 * @param shifts The log of each measured frequency over the intact one; NaN where it was not measured.
 * @param spreads For each case, the standard deviation of a measured shift about its own.
 */
export function posteriorOf(shifts: number[], cases: DamageCase[], spreads: number[], elements: number): Posterior {
  const known = shifts.filter((shift) => !Number.isNaN(shift)).length;
  const chances = new Float64Array(elements);
  const losses = new Float64Array(elements);
  let intact = 0;
  let damaged = 0;
  let leastMisfit = Infinity;
  cases.forEach(({ damage, prior, shifts: expected }, at) => {
    const misfit = shifts.reduce(
      (total, shift, mode) => total + (((shift - expected[mode]) / spreads[at]) ** 2 || 0),
      0,
    );
    const kernel = (1 + misfit / DEGREES_OF_FREEDOM) ** (-(DEGREES_OF_FREEDOM + known) / 2);
    const weight = (prior * kernel) / spreads[at] ** known;
    leastMisfit = Math.min(leastMisfit, misfit);
    if (damage.length === 0) intact += weight;
    else damaged += weight;
    for (const { element, loss } of damage) {
      chances[element] += weight;
      losses[element] += weight * loss;
    }
  });
  return {
    probability: damaged / (damaged + intact),
    fits: leastMisfit <= chiSquaredLimit(known),
    chance: chances.map((total) => total / damaged),
    expectedLoss: losses.map((total) => total / damaged),
  };
}
