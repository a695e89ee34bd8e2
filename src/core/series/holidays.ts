// Finds the weekdays that looked like Sundays. Every threshold here was chosen by judgement.
import { DAY, isoDay } from '../calendar';
import { median } from '../numeric/arrays';
import { type Clock, isWeekend, slotFrom, slotsInDay, weekdayOf } from './clock';

/** A holiday has moved at least this share of the way to a Sunday's shape, and by this many standard errors. */
const LEAST_SLOPE = 0.55;
const LEAST_STANDARD_ERRORS = 4;
/** A day's shape needs at least this many slots, and is read at no more than this many. */
const LEAST_SLOTS = 6;
const MOST_POINTS = 24;
/** The share of a day's points that must be known. */
const LEAST_COVERAGE = 0.7;
/** Days. A weekday's usual value is the median of its values at these offsets. */
const NEARBY_WEEKS = [-14, -7, 7, 14];
/** A series has a say only if its Sundays depart from its weekdays by this many times the weekdays' own variance. */
const LEAST_SUNDAY_CONTRAST = 1.5;
/** A day is trusted less once its variance is over this many times the usual. */
const ERRATIC_VARIANCE = 4;

/** The centred sums for regressing a weekday's departure from its usual values (y) on a Sunday's departure (x). */
interface Sums {
  xy: number;
  xx: number;
}

type DayFit = Sums & { day: number; variance: number };

/** Gives nothing if too much of the day, or of the days around it, is missing. */
function fitDay(clock: Clock, values: Float64Array, day: number): DayFit | undefined {
  const perDay = slotsInDay(clock);
  const medianAt = (slot: number, offsets: number[]) => {
    const known = offsets
      .map((days) => values[slot + days * perDay] ?? NaN)
      .filter((value) => !Number.isNaN(value))
      .sort((a, b) => a - b);
    return (known[(known.length - 1) >> 1] + known[known.length >> 1]) / 2;
  };
  const nearestSundays = [-weekdayOf(day), 7 - weekdayOf(day)];
  const first = slotFrom(clock, day * DAY);
  const sums = { count: 0, x: 0, y: 0, xy: 0, xx: 0, yy: 0 };
  for (let slot = first; slot < first + perDay; slot += Math.ceil(perDay / MOST_POINTS)) {
    const usual = medianAt(slot, NEARBY_WEEKS);
    const x = medianAt(slot, nearestSundays) - usual;
    const y = values[slot] - usual;
    if (Number.isNaN(x + y)) continue;
    sums.count++;
    sums.x += x;
    sums.y += y;
    sums.xy += x * y;
    sums.xx += x ** 2;
    sums.yy += y ** 2;
  }
  const { count, x, y, xy, xx, yy } = sums;
  if (count < LEAST_COVERAGE * Math.min(MOST_POINTS, perDay)) return undefined;
  // Centring leaves only the shape, since a change of level says nothing of holidays.
  return { day, xy: xy - (y * x) / count, xx: xx - x ** 2 / count, variance: (yy - y ** 2 / count) / count };
}

/** The sums for each of a series' weekdays, weighted by inverse variance so that several series can be pooled. */
function weightedSums(clock: Clock, values: Float64Array): (Sums & { day: number })[] {
  const perDay = slotsInDay(clock);
  if (perDay < LEAST_SLOTS) return [];
  const firstDay = Math.floor(clock.start / DAY);
  const fits: DayFit[] = [];
  for (let day = firstDay + 1; (day - firstDay) * perDay < values.length; day++) {
    if (isWeekend(weekdayOf(day))) continue;
    const fit = fitDay(clock, values, day);
    if (fit) fits.push(fit);
  }
  const noise = median(fits.map(({ variance }) => variance));
  // Where Sundays look like any other day, chance alone would find holidays.
  const sundaysDiffer =
    median(fits.map(({ xx }) => xx)) > LEAST_SUNDAY_CONTRAST * noise * Math.min(MOST_POINTS, perDay);
  if (!sundaysDiffer || noise === 0) return [];
  return fits.map(({ day, xy, xx, variance }) => {
    const weight = 1 / Math.max(noise, variance / ERRATIC_VARIANCE);
    return { day, xy: weight * xy, xx: weight * xx };
  });
}

/**
 * The past weekdays that looked like Sundays, by weighted least squares over all the series. A date that did so in
 * every year on record is given as MM-DD, and any other as YYYY-MM-DD.
 */
export function learnHolidays(series: { clock: Clock; values: Float64Array }[]): string[] {
  const pooled = new Map<number, Sums>();
  for (const { day, xy, xx } of series.flatMap(({ clock, values }) => weightedSums(clock, values))) {
    const total = pooled.get(day) ?? { xy: 0, xx: 0 };
    pooled.set(day, { xy: total.xy + xy, xx: total.xx + xx });
  }
  const monthAndDay = (date: string) => date.slice(5);
  const holidays: string[] = [];
  const everWorked = new Set<string>();
  for (const [day, { xy, xx }] of pooled) {
    const likeSunday = xy / xx > LEAST_SLOPE && xy / Math.sqrt(xx) > LEAST_STANDARD_ERRORS;
    if (likeSunday) holidays.push(isoDay(day));
    else everWorked.add(monthAndDay(isoDay(day)));
  }
  return [...new Set(holidays.map((date) => (everWorked.has(monthAndDay(date)) ? date : monthAndDay(date))))].sort();
}
