import { DAY, isoDate, YEAR } from '../calendar';
import { median } from '../numeric/arrays';
import type { Readings } from './readings';

/** Evenly spaced slots, counted from 0 at `start`. */
export interface Clock {
  start: number;
  /** Milliseconds; only an average where the clock goes by `months`. */
  step: number;
  months: number;
  /** The share of a step before its time that a slot takes in: half for a logger that drifts, none for bins. */
  slack: number;
}

const MINUTE = 60_000;
const MONTH = YEAR / 12;
const ROUND_STEPS = [1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 240, 360, 480, 720, 1440, 10_080, 20_160].map(
  (minutes) => minutes * MINUTE,
);

// These two were chosen by judgement.
/** A usual gap longer than this is a whole number of months. It lies between a fortnight and February. */
const SHORTEST_MONTH = 0.7 * MONTH;
/** A logger is drifting, and not irregular, if most of its gaps are within one part in this many of the step. */
const DRIFT_PARTS = 10;

function commonest(values: Iterable<number>): { value: number; count: number } {
  const counts = new Map<number, number>();
  let best = { value: NaN, count: 0 };
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > best.count) best = { value, count };
  }
  return best;
}

const monthOf = (time: number) => 12 * new Date(time).getUTCFullYear() + new Date(time).getUTCMonth();

/** The clock that these ascending times keep to or, if they keep to none, round bins about as wide as their usual gap. */
export function clockOf(times: Float64Array): Clock {
  const gaps = times
    .subarray(1)
    .map((time, at) => time - times[at])
    .filter((gap) => gap > 0);
  const usual = median(gaps) || DAY;
  if (usual > SHORTEST_MONTH) {
    const months = Math.round(usual / MONTH);
    return { start: times[0], step: months * MONTH, months, slack: 0 };
  }
  const mode = commonest(gaps);
  if (mode.count >= gaps.length / 2) {
    const step = mode.value;
    const phase = commonest(times.map((time) => ((time % step) + step) % step)).value;
    return clockFrom(times[0], step, phase, 0.5);
  }
  const distance = (round: number) => Math.abs(Math.log(round / usual));
  const step = ROUND_STEPS.reduce((best, round) => (distance(round) < distance(best) ? round : best));
  const drifts = gaps.filter((gap) => Math.abs(gap - step) < step / DRIFT_PARTS).length >= gaps.length / 2;
  return clockFrom(times[0], step, 0, drifts && step < DAY ? 0.5 : 0);
}

/** The clock whose first slot holds `first`, and whose slots fall `phase` after each multiple of the step. */
function clockFrom(first: number, step: number, phase: number, slack: number): Clock {
  return { start: phase + step * Math.floor((first - phase) / step + slack), step, months: 0, slack };
}

/** 0 if a day is not a whole number of slots. */
export function slotsInDay({ step, months }: Clock): number {
  return !months && DAY % step === 0 ? DAY / step : 0;
}

export const SUNDAY = 0;
const THURSDAY = 4;
const SATURDAY = 6;

/** From 0 for Sunday, for days counted from 1 January 1970, which was a Thursday. */
export function weekdayOf(day: number): number {
  return (((day + THURSDAY) % 7) + 7) % 7;
}

export function isWeekend(weekday: number): boolean {
  return weekday === SATURDAY || weekday === SUNDAY;
}

export function slotOf({ start, step, months, slack }: Clock, time: number): number {
  return Math.floor(months ? (monthOf(time) - monthOf(start)) / months : (time - start) / step + slack);
}

export function timeOf({ start, step, months }: Clock, slot: number): number {
  if (!months) return start + slot * step;
  const date = new Date(start);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + slot * months;
  const monthEnd = Date.UTC(year, month + 1, 0);
  const startsAtMonthEnd = new Date(start + DAY).getUTCDate() === 1;
  return startsAtMonthEnd ? monthEnd : Math.min(monthEnd, Date.UTC(year, month, date.getUTCDate()));
}

/** The first slot whose time is not before this one. */
export function slotFrom(clock: Clock, time: number): number {
  const slot = slotOf(clock, time);
  return timeOf(clock, slot) < time ? slot + 1 : slot;
}

/** In ISO form, with the time of day only for a clock that has one. */
export function timeText({ start, step, months }: Clock, time: number): string {
  const keepsToMidnight = months > 0 || (step % DAY === 0 && start % DAY === 0);
  return keepsToMidnight && time % DAY === 0 ? isoDate(time) : new Date(time).toISOString().slice(0, 19);
}

/** The mean of each slot's readings before `until`; NaN where it has none. */
export function onClock({ time, values }: Readings, clock: Clock, length: number, until = Infinity): Float64Array {
  const totals = new Float64Array(length);
  const counts = new Int32Array(length);
  for (let row = 0; row < time.length && time[row] < until; row++) {
    const slot = slotOf(clock, time[row]);
    if (Number.isNaN(values[row]) || slot < 0 || slot >= length) continue;
    totals[slot] += values[row];
    counts[slot]++;
  }
  return totals.map((total, slot) => total / counts[slot]);
}

export function observedTimes({ time, values }: Readings, until = Infinity): Float64Array {
  return time.filter((when, row) => when < until && !Number.isNaN(values[row]));
}

/** A known input on another series' clock. If its own is slower, each reading holds for its whole step. */
export function resampled(input: Readings, clock: Clock, length: number): Float64Array {
  const times = observedTimes(input);
  const own = times.length > 1 ? { ...clockOf(times), slack: 0 } : clock;
  if (own.step <= clock.step)
    return onClock(input, { ...clock, slack: own.step < clock.step ? 0 : clock.slack }, length);
  const coarse = onClock(input, own, slotOf(own, times[times.length - 1]) + 1);
  return new Float64Array(length).map((_, slot) => coarse[slotOf(own, timeOf(clock, slot))] ?? NaN);
}
