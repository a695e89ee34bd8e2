import { addYears, DAY, startOfDay, startOfYear, YEAR, yearOf } from '../../calendar';
import { countBelow, median, spreadSample } from '../../numeric/arrays';
import type { Records } from './records';

export type Span = [start: number, end: number];

/** When breaks were being written down. Time outside it is unknown, not free of breaks. */
export interface Coverage {
  start: number;
  end: number;
  gaps: Span[];
}

/** A year with less than this share of its neighbours' count may not have been recorded. */
const THIN = 0.2;
/** A silence is a gap once its chance, in log units, is about one in ten thousand. */
const IMPROBABLE = 9;
/** Breaks come in seasons, so a silence of under a year must be far longer than chance would give. */
const SEASONAL_ALLOWANCE = 5;

/** The first moment after the period that a date stands for, given how finely the dates are written. */
function resolution(times: Float64Array): (time: number) => number {
  const dates = Array.from(spreadSample(times, 200), (time) => new Date(time));
  if (times.length < 5 || dates.some((date) => date.getUTCDate() !== 1)) return (time) => startOfDay(time) + DAY;
  if (dates.every((date) => date.getUTCMonth() === dates[0].getUTCMonth())) return (time) => addYears(time, 1);
  return (time) => new Date(time).setUTCMonth(new Date(time).getUTCMonth() + 1);
}

/** For each calendar year, the count to expect: that of the last few sound years on the way out from a typical one. */
function usualCounts(counts: number[], lastShare: number): number[] {
  const byCount = counts.map((_, year) => year).sort((a, b) => counts[a] - counts[b]);
  let rest = counts.reduce((total, count) => total + count, 0) / 2;
  const typical = byCount.find((year) => {
    rest -= counts[year];
    return rest <= 0;
  }) as number;
  const usual = counts.map(() => counts[typical]);
  for (const step of [-1, 1]) {
    const sound = [counts[typical]];
    for (let year = typical + step; year >= 0 && year < counts.length; year += step) {
      usual[year] = median(sound.slice(-5));
      if (counts[year] >= THIN * usual[year]) sound.push(counts[year]);
    }
  }
  // The last year is usually unfinished, and is excused for it if it follows a sound one.
  const last = counts.length - 1;
  if (counts[last - 1] >= THIN * usual[last - 1]) usual[last] *= lastShare;
  return usual;
}

/** Drops stray records: those of thin years at either end, and of improbably thin runs of years between. */
function withoutStrays(times: Float64Array): Float64Array {
  const [first, last] = [times[0], times[times.length - 1]].map(yearOf);
  const starts = Array.from({ length: last - first + 2 }, (_, year) => countBelow(times, startOfYear(first + year)));
  const counts = starts.slice(1).map((end, year) => end - starts[year]);
  const usual = usualCounts(counts, (times[times.length - 1] - startOfYear(last)) / YEAR);
  const kept = new Uint8Array(times.length).fill(1);
  for (let from = 0, to = 0; from < counts.length; from = ++to) {
    let [seen, expected] = [0, 0];
    for (; to < counts.length && counts[to] < THIN * usual[to]; to++) {
      seen += counts[to];
      expected += usual[to];
    }
    const surprise = expected - seen + (seen > 0 ? seen * Math.log(seen / expected) : 0);
    if (from === 0 || to === counts.length || surprise > IMPROBABLE) kept.fill(0, starts[from], starts[to]);
  }
  return times.filter((_, at) => kept[at]);
}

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
  const sound = withoutStrays(allTimes);
  const times =
    start === undefined
      ? sound
      : Float64Array.from([...allTimes.filter((time) => time < sound[0]), ...sound]).filter((time) => time >= start);
  const endOf = resolution(times);
  const isGap = (before: number, after: number, at: number) => {
    // The pace of the breaks on either side, from the middle spacing of a year's worth or more.
    const reach = Math.max(20, at + 1 - countBelow(times, before - YEAR), countBelow(times, after + YEAR) - at);
    const [from, to] = [Math.max(0, at - reach), Math.min(times.length - 1, at + 1 + reach)];
    const recorded = endOf(times[at]) - times[from] + (at < to ? endOf(times[to]) - after : 0);
    const expected = ((to - from) * (after - before)) / recorded;
    return expected > (IMPROBABLE + 2) * (after - before < 0.95 * YEAR ? SEASONAL_ALLOWANCE : 1);
  };
  const gaps: Span[] = [];
  for (let at = 0; at + 1 < times.length; at++) {
    if (times[at + 1] - times[at] < YEAR / 4) continue;
    const [before, after] = [endOf(times[at]), startOfDay(times[at + 1])];
    // Years that the user has vouched for are recorded, however thin.
    if (times[at] >= sound[0] && after - before > YEAR / 6 && isGap(before, after, at)) gaps.push([before, after]);
  }
  const last = endOf(times[times.length - 1] ?? start);
  const runsOn = until !== undefined && (until - last < YEAR / 6 || !isGap(last, until, times.length - 1));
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
