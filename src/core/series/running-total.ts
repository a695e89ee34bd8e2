// A meter's register only rises. What is forecast is its rise in each step.
import { median } from '../numeric/arrays';
import { anyWordOf } from '../table/vocabulary';
import { clockOf, observedTimes } from './clock';
import type { Readings } from './readings';

// All were chosen by judgement.
/** Fewer rises in a row can happen by chance. */
const LEAST_RISES = 8;
/** A fall to under this share of the reading before is a reset or a roll-over. */
const RESET_SHARE = 0.1;
/** For each rise, a total may have this many resets, which allows an hourly one to start again each day, */
const MOST_RESETS = 0.1;
/** and this many other falls, such as a misreading or a new meter. */
const MOST_FALLS = 0.02;
/** Readings further apart than this many steps have a gap between them. */
const LONGEST_STEP = 1.5;
/** A fall is a roll-over if that makes its rise at most this many times the last one. */
const ROLL_OVER_RISES = 5;

const isNamedAsRate = anyWordOf('rateWords');

/** Whether the readings only rise, but for a few resets and slips. */
export function isRunningTotal({ name, values }: Readings): boolean {
  const read = values.filter((value) => !Number.isNaN(value));
  const changes = read.subarray(1).map((value, at) => value - read[at]);
  const rises = changes.filter((change) => change > 0);
  const falls = changes.filter((change) => change < 0).length;
  if (rises.length < LEAST_RISES || falls > (MOST_RESETS + MOST_FALLS) * rises.length) return false;
  // A straight line is as much like a trend as a total, so there the name decides.
  if (changes.every((change) => change === changes[0])) return !isNamedAsRate(name);
  const usual = median(rises);
  const isReset = (at: number) => read[at + 1] >= 0 && read[at + 1] <= Math.max(RESET_SHARE * read[at], usual);
  const resets = changes.filter((change, at) => change < 0 && isReset(at)).length;
  return resets <= Math.max(1, MOST_RESETS * rises.length) && falls - resets <= MOST_FALLS * rises.length;
}

/** The rise through a register's last digit, or its last bit, and round to zero; NaN if the fall was not that. */
function riseOverTop(before: number, after: number, lastRise: number): number {
  const tops = [10 ** Math.ceil(Math.log10(before + Number.EPSILON * before)), 2 ** 16, 2 ** 32];
  const rises = tops.map((top) => top - before + after);
  return rises.find((rise) => rise >= after && rise <= ROLL_OVER_RISES * lastRise) ?? NaN;
}

/**
 * Each reading's rise since the one before, so that no step depends on a later reading. It is missing after a gap or a
 * reset, where the step's own share is unknown. Readings at uneven times give their rise for each usual step.
 */
export function risesOf(series: Readings): Readings {
  const { time, values } = series;
  const { step, months, slack } = clockOf(observedTimes(series));
  const isUneven = !months && slack === 0;
  const rises = new Float64Array(values.length).fill(NaN);
  let last = -1;
  let lastRise = NaN;
  let fellFrom = NaN;
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    const before = values[last] ?? NaN;
    const steps = (time[at] - time[last]) / step;
    const fell = values[at] < before;
    const rise = fell ? riseOverTop(before, values[at], lastRise) : values[at] - before;
    // A register that drops out and comes back has not passed all that water.
    const cameBack = values[at] >= fellFrom && rise > ROLL_OVER_RISES * lastRise;
    if (!cameBack && steps > 0 && (isUneven || steps <= LONGEST_STEP)) rises[at] = months ? rise : rise / steps;
    if (fell && Number.isNaN(rise)) fellFrom = before;
    else if (rise > 0) fellFrom = NaN;
    if (rises[at] > 0) lastRise = rises[at];
    last = at;
  }
  return { ...series, values: rises };
}
