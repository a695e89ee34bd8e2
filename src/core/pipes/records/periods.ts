import { addYears, YEAR } from '../../calendar';
import { countBelow } from '../../numeric/arrays';
import { type Coverage, isRecorded, recordedYears } from './coverage';
import type { Records } from './records';

/** A stretch of time, and what each pipe did in the recorded part of it. */
export interface Period {
  start: number;
  end: number;
  /** For each pipe, the years in which it was in service and breaks were being recorded. */
  exposure: Float32Array;
  /** For each pipe, its breaks in that time. */
  counts: Uint8Array;
}

/** The most that a byte can hold. */
const MOST_BREAKS = 255;

export function periodOf(
  { pipes, breaks }: Pick<Records, 'pipes' | 'breaks'>,
  coverage: Coverage,
  start: number,
  end: number,
): Period {
  const { installed, retired } = pipes;
  const exposure = new Float32Array(installed.length).fill(recordedYears(coverage, start, end));
  for (let pipe = 0; pipe < exposure.length; pipe++) {
    const laidLater = installed[pipe] > start;
    const retiredEarlier = retired[pipe] < end;
    if (!laidLater && !retiredEarlier) continue;
    const from = laidLater ? installed[pipe] : start;
    const to = retiredEarlier ? retired[pipe] : end;
    exposure[pipe] = from < to ? recordedYears(coverage, from, to) : 0;
  }
  const counts = new Uint8Array(exposure.length);
  for (let at = countBelow(breaks.time, start); breaks.time[at] < end; at++) {
    const pipe = breaks.pipe[at];
    if (exposure[pipe] > 0 && counts[pipe] < MOST_BREAKS && isRecorded(coverage, breaks.time[at])) counts[pipe]++;
  }
  return { start, end, exposure, counts };
}

/** Older history is taken to tell too little about today's pipes to be worth its time and memory. Chosen by judgement. */
const MOST_YEARS = 60;

/** The years counted back from a date that have any records, earliest first. */
export function yearsBefore(records: Pick<Records, 'pipes' | 'breaks'>, coverage: Coverage, asOf: number): Period[] {
  const count = Math.ceil((asOf - Math.max(coverage.start, coverage.end - MOST_YEARS * YEAR)) / YEAR);
  return Array.from({ length: count }, (_, year) => [addYears(asOf, year - count), addYears(asOf, year - count + 1)])
    .filter(([start, end]) => recordedYears(coverage, start, end) > 0)
    .map(([start, end]) => periodOf(records, coverage, start, end));
}

export function middleOf({ start, end }: Period): number {
  return (start + end) / 2;
}

/** Each pipe's sum over several years' values. */
export function totalsOver(years: ArrayLike<number>[], pipeCount: number): Float64Array {
  const totals = new Float64Array(pipeCount);
  for (const year of years) for (let pipe = 0; pipe < pipeCount; pipe++) totals[pipe] += year[pipe];
  return totals;
}

/** Each pipe's recorded breaks over several periods. */
export function totalCounts(periods: Period[], pipeCount: number): Float64Array {
  const counts = periods.map((period) => period.counts);
  return totalsOver(counts, pipeCount);
}

/** Each pipe's years in service and on record over several periods. */
export function totalExposure(periods: Period[], pipeCount: number): Float64Array {
  const exposures = periods.map((period) => period.exposure);
  return totalsOver(exposures, pipeCount);
}
