import { addYears, DAY, startOfDay, startOfYear, YEAR, yearOf } from '../../calendar';
import { countBelow, median, sum, systematicSample } from '../../numeric/arrays';
import type { Records } from './records';

export type Span = [start: number, end: number];

/** When breaks were being written down. Time outside it is unknown, not free of breaks. */
export interface Coverage {
  start: number;
  end: number;
  gaps: Span[];
}

// The rules here are our own, and their thresholds were chosen by judgement. They treat breaks as a Poisson process.

/** A year is thin, and may not have been recorded, if it has less than this share of the usual count. */
const THIN_SHARE = 0.2;
/** The usual count is the median of this many neighbouring years that are not thin. */
const NEIGHBOURING_YEARS = 5;
/** A run of thin years is unrecorded if its Poisson log-likelihood ratio exceeds this: odds of about 8,000 to 1. */
const THIN_RUN_LOG_ODDS = 9;
/** A silence is a gap if more breaks than this were to be expected in it. Chance gives that once in about 60,000. */
const GAP_EXPECTED_BREAKS = 11;
/** Breaks come in seasons, so a silence of under about a year needs this many times as much evidence. */
const SEASONAL_ALLOWANCE = 5;
const NEARLY_A_YEAR = 0.95 * YEAR;
/** There is no gap between breaks dated this close together. */
const SHORTEST_SPACING = YEAR / 4;
/** Nor is a silence this short a gap. It starts when the day, month or year of the earlier break's date ends. */
const SHORTEST_GAP = YEAR / 6;
/** The rate around a silence is taken from a year of breaks on either side, or from this many if that is more. */
const LEAST_BREAKS_FOR_RATE = 20;
/** With fewer dates, all could fall on the first of a month by chance. */
const LEAST_DATES_FOR_RESOLUTION = 5;

/** Tells whether dates are written to the day, month or year, and gives the function that finds where one's period ends. */
function periodEndFinder(times: Float64Array): (time: number) => number {
  const dates = Array.from(systematicSample(times, 200), (time) => new Date(time));
  const areDaily = times.length < LEAST_DATES_FOR_RESOLUTION || dates.some((date) => date.getUTCDate() !== 1);
  if (areDaily) return (time) => startOfDay(time) + DAY;
  const areYearly = dates.every((date) => date.getUTCMonth() === dates[0].getUTCMonth());
  if (areYearly) return (time) => addYears(time, 1);
  return (time) => new Date(time).setUTCMonth(new Date(time).getUTCMonth() + 1);
}

/** The place of the year that holds the median break, when the years are put in order of their counts. */
function typicalYear(counts: number[]): number {
  const byCount = counts.map((_, year) => year).sort((a, b) => counts[a] - counts[b]);
  let remaining = sum(counts) / 2;
  for (const year of byCount) {
    remaining -= counts[year];
    if (remaining <= 0) return year;
  }
  return 0;
}

/**
 * For each calendar year, the count to expect if it was recorded. It works outward from a typical year, in both
 * directions, so that it follows a trend but is not dragged down by thin years.
 *
 * @param lastYearShare How much of the last year had passed at the last break.
 */
function usualCounts(counts: number[], lastYearShare: number): number[] {
  const typical = typicalYear(counts);
  const usual = counts.map(() => counts[typical]);
  for (const step of [-1, 1]) {
    const recordedCounts = [counts[typical]];
    for (let year = typical + step; year >= 0 && year < counts.length; year += step) {
      usual[year] = median(recordedCounts.slice(-NEIGHBOURING_YEARS));
      if (counts[year] >= THIN_SHARE * usual[year]) recordedCounts.push(counts[year]);
    }
  }
  // The last year is usually unfinished, so less is expected of it, provided that the year before was recorded.
  const last = counts.length - 1;
  if (counts[last - 1] >= THIN_SHARE * usual[last - 1]) usual[last] *= lastYearShare;
  return usual;
}

/** How much likelier a Poisson count is under its own rate than under the expected one, as a log. */
function logLikelihoodRatio(observed: number, expected: number): number {
  return expected - observed + (observed > 0 ? observed * Math.log(observed / expected) : 0);
}

/** Drops stray records: those of thin years at either end, and of improbably thin runs of years between. */
function withoutStrays(times: Float64Array): Float64Array {
  const lastTime = times[times.length - 1];
  const firstYear = yearOf(times[0]);
  const lastYear = yearOf(lastTime);
  const starts = Array.from({ length: lastYear - firstYear + 2 }, (_, year) =>
    countBelow(times, startOfYear(firstYear + year)),
  );
  const counts = starts.slice(1).map((end, year) => end - starts[year]);
  const usual = usualCounts(counts, (lastTime - startOfYear(lastYear)) / YEAR);
  const kept = new Uint8Array(times.length).fill(1);
  let from = 0;
  while (from < counts.length) {
    // The run of thin years, which may be empty, is from `from` up to `to`.
    let to = from;
    while (to < counts.length && counts[to] < THIN_SHARE * usual[to]) to++;
    const isAtEitherEnd = from === 0 || to === counts.length;
    const logOdds = logLikelihoodRatio(sum(counts.slice(from, to)), sum(usual.slice(from, to)));
    if (isAtEitherEnd || logOdds > THIN_RUN_LOG_ODDS) kept.fill(0, starts[from], starts[to]);
    from = to + 1;
  }
  return times.filter((_, at) => kept[at]);
}

/** Whether a silence that follows the break `times[at]` is too long for chance, at the rate of the breaks around it. */
function isGap(times: Float64Array, at: number, [start, end]: Span, endOf: (time: number) => number): boolean {
  const inYearBefore = at + 1 - countBelow(times, start - YEAR);
  const inYearAfter = countBelow(times, end + YEAR) - at;
  const reach = Math.max(LEAST_BREAKS_FOR_RATE, inYearBefore, inYearAfter);
  const first = Math.max(0, at - reach);
  const last = Math.min(times.length - 1, at + 1 + reach);
  const timeBefore = endOf(times[at]) - times[first];
  const timeAfter = at < last ? endOf(times[last]) - end : 0;
  const expected = ((last - first) * (end - start)) / (timeBefore + timeAfter);
  const allowance = end - start < NEARLY_A_YEAR ? SEASONAL_ALLOWANCE : 1;
  return expected > GAP_EXPECTED_BREAKS * allowance;
}

/** The time of every break, with a pipe or without, earliest first. */
export function allBreakTimes({ breaks, removedBreaks, unplacedBreaks }: Records): Float64Array {
  return Float64Array.from([...breaks.time, ...removedBreaks, ...unplacedBreaks]).sort();
}

/**
 * Finds when the records run, from the ascending times of at least one break. `start` is the user's correction.
 * With `until`, an ordinary quiet spell after the last break counts as recorded up to that date.
 */
export function findCoverage(
  allTimes: Float64Array,
  { start, until }: { start?: number; until?: number } = {},
): Coverage {
  let times = withoutStrays(allTimes);
  const detectedStart = times[0];
  if (start !== undefined) {
    const earlier = allTimes.filter((time) => time < detectedStart);
    times = Float64Array.from([...earlier, ...times]).filter((time) => time >= start);
  }
  const endOf = periodEndFinder(times);
  const gaps: Span[] = [];
  for (let at = 0; at + 1 < times.length; at++) {
    if (times[at + 1] - times[at] < SHORTEST_SPACING) continue;
    // The earlier years that the user has vouched for count as recorded, however thin.
    if (times[at] < detectedStart) continue;
    const silence: Span = [endOf(times[at]), startOfDay(times[at + 1])];
    if (silence[1] - silence[0] > SHORTEST_GAP && isGap(times, at, silence, endOf)) gaps.push(silence);
  }
  const last = endOf(times[times.length - 1] ?? start);
  const runsOn =
    until !== undefined && (until - last < SHORTEST_GAP || !isGap(times, times.length - 1, [last, until], endOf));
  return { start: start ?? startOfDay(times[0]), end: runsOn ? until : last, gaps };
}

/** How many years between two times were recorded. */
export function recordedYears({ start, end, gaps }: Coverage, from: number, to: number): number {
  let time = Math.max(0, Math.min(to, end) - Math.max(from, start));
  for (let at = 0; at < gaps.length; at++) time -= Math.max(0, Math.min(to, gaps[at][1]) - Math.max(from, gaps[at][0]));
  return time / YEAR;
}

export function isRecorded({ start, end, gaps }: Coverage, time: number): boolean {
  return time >= start && time < end && !gaps.some(([from, to]) => time >= from && time < to);
}
