// One site's part of an assessment.
import { DAY, yearOf } from '../calendar';
import { gather, tabulate } from '../numeric/arrays';
import type { Days } from './days';
import { gradeCount, type Standard } from './standards';

/** The site's rows in `days`, oldest first. */
export function siteRows({ starts }: Days, site: number): Int32Array {
  return tabulate(Int32Array, starts[site + 1] - starts[site], (at) => starts[site] + at);
}

/** The site's row for each day on which it was sampled. */
export function siteRowsByDay(days: Days, site: number): Map<number, number> {
  return new Map(Array.from(siteRows(days, site), (row) => [days.day[row], row]));
}

/** The calendar years in which the site was sampled, oldest first. */
export function sampledYears(days: Days, site: number): number[] {
  const years = gather(days.day, siteRows(days, site)).map((day) => yearOf(day * DAY));
  return [...new Set(years)];
}

/** The site's rows that have the last grade or bacteria, newest first. */
export function exceedanceRows(days: Days, site: number, standard: Standard): Int32Array {
  const lastGrade = gradeCount(standard);
  return siteRows(days, site)
    .filter((row) => days.alarm[row] || days.grade[row] === lastGrade)
    .reverse();
}
