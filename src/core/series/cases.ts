import { countBelow, groupRows, membersOf, tabulate } from '../numeric/arrays';
import type { Random } from '../numeric/random';

/** Forecasts to make: of each target slot, from what was known at the end of its origin slot. */
export interface Cases {
  origins: Int32Array;
  targets: Int32Array;
}

// Every constant here was chosen by judgement.
/** The longest lead of each band. What matters changes quickly over the first steps, and slowly later. */
const LEAD_BANDS = [1, 3, 8, 24, 72, 240, 1000];
/** Caps on the training cases, in all and for each past value, which bound the time taken. */
const MOST_CASES = 24_000;
const MOST_LEADS_EACH = 4;
/** Where all the wanted forecasts start at one time of day, this share of the training cases does too. */
const ALIGNED_SHARE = 0.7;
/** Of the other cases, this share has a uniform lead. The rest are log-uniform, so that short leads are learned. */
const UNIFORM_SHARE = 0.6;

export function mapCases({ origins, targets }: Cases, value: (origin: number, target: number) => number): Float64Array {
  return tabulate(Float64Array, origins.length, (at) => value(origins[at], targets[at]));
}

/** The band of leads in which each case lies. */
export function leadBands({ origins, targets }: Cases): Int32Array {
  return targets.map((target, at) => countBelow(LEAD_BANDS, target - origins[at]));
}

/** The cases in each band of leads. */
export function byLead(cases: Cases): Int32Array[] {
  const grouping = groupRows(leadBands(cases), LEAD_BANDS.length + 1);
  return Array.from({ length: LEAD_BANDS.length + 1 }, (_, band) => membersOf(grouping, band));
}

/**
 * Draws past cases like the wanted ones, in order of target.
 *
 * @param usable The slots that may be targets, ascending.
 * @param period The slots in a day.
 */
export function pastCases(
  usable: Int32Array,
  firstOrigin: number,
  wanted: Cases,
  period: number,
  random: Random,
): Cases {
  const horizon = wanted.targets.reduce((most, target, at) => Math.max(most, target - wanted.origins[at]), 1);
  const phase = wanted.origins[0] % period;
  const sharePhase = horizon >= period && wanted.origins.every((origin) => origin % period === phase);
  const alignedShare = sharePhase ? ALIGNED_SHARE : 0;
  const drawLead = (target: number) => {
    const longest = Math.min(horizon, target - firstOrigin);
    const shortestAligned = 1 + ((target - 1 - phase + period) % period);
    if (shortestAligned <= longest && random.next() < alignedShare) {
      const choices = Math.floor(1 + (longest - shortestAligned) / period);
      // Squaring the draw favours the nearer days.
      return shortestAligned + period * Math.floor(random.next() ** 2 * choices);
    }
    if (random.next() < UNIFORM_SHARE) return 1 + random.below(longest);
    return Math.floor((longest + 1) ** random.next());
  };
  const count = Math.min(MOST_CASES, usable.length * Math.min(horizon, MOST_LEADS_EACH));
  // The sample is stratified: one target is drawn from each of `count` equal stretches of the past.
  const targets = tabulate(
    Int32Array,
    count,
    (at) => usable[Math.floor(((at + random.next()) * usable.length) / count)],
  );
  return { origins: targets.map((target) => target - drawLead(target)), targets };
}
