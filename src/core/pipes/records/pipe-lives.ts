import { addYears, DAY, startOfDay, startOfYear, yearOf } from '../../calendar';
import type { Pipes } from './records';

/** Compares the date of the break in a row with the dates of a pipe. A date that the pipe lacks never rules it out. */
export interface PipeLives {
  wasLaid(row: number, pipe: number): boolean;
  /** Whether the pipe had been laid and not yet retired. */
  existed(row: number, pipe: number): boolean;
}

const HOUR = DAY / 24;

/** A pipe is often retired on the day that it breaks, and a retirement on 1 January may stand for any day of that year. */
function wasGone(retired: number, time: number): boolean {
  if (!(time >= retired + DAY)) return false;
  const isYearOnly = retired - startOfYear(yearOf(retired)) < HOUR;
  return !isYearOnly || time >= addYears(retired, 1);
}

/** `times` and `yearOnly` have an entry for each row of the breaks. One dated by year may have come at any time in it. */
export function pipeLives(
  { installed, retired }: Pick<Pipes, 'installed' | 'retired'>,
  times: Float64Array,
  yearOnly: ArrayLike<number>,
): PipeLives {
  const wasLaid = (row: number, pipe: number) => {
    const latest = yearOnly[row] ? addYears(times[row], 1) : startOfDay(times[row]) + DAY;
    return !(installed[pipe] >= latest);
  };
  return { wasLaid, existed: (row, pipe) => wasLaid(row, pipe) && !wasGone(retired[pipe], times[row]) };
}
