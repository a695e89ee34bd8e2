// Puts a series on its clock, and works out which slots to forecast from which origins.
import { isoTime } from '../calendar';
import { InputError } from '../errors';
import { gather, indicesWhere, tabulate } from '../numeric/arrays';
import { figure, msg } from '../wording/message';
import type { Cases } from './cases';
import { type Clock, clockOf, observedTimes, onClock, slotFrom, slotOf, timeOf } from './clock';
import type { Readings } from './read';
import { MOST_STEPS } from './settings';

/** What to forecast of one series, having learned from its rows before `from`. */
export interface ForecastRequest {
  series: Readings;
  from: number;
  steps: number;
  /** If given, each row from `from` up to this time is forecast, from a new origin every `steps` steps. */
  rollUntil?: number;
}

export interface Layout {
  clock: Clock;
  cases: Cases;
  /** The time of each case's target. */
  time: Float64Array;
  /** One for each slot up to the last target. Only those before `fitEnd` are learned from. */
  values: Float64Array;
  fitEnd: number;
}

// These limits were chosen by judgement.
/** Fewer values would leave almost none to validate on. */
const LEAST_VALUES = 16;
/** Older steps than these add time, and little else. */
const MOST_LEARNED = 150_000;
/** This bounds the memory that a rolling forecast takes. */
const MOST_ROLLED = 500_000;

function clockBefore(series: Readings, from: number): Clock {
  const times = observedTimes(series, from);
  const clock = clockOf(times);
  const kept = times.filter((time) => time >= times[times.length - 1] - MOST_LEARNED * clock.step);
  if (kept.length < LEAST_VALUES || new Set(kept.map((time) => slotOf(clock, time))).size < LEAST_VALUES)
    throw new InputError(
      msg`${series.name} has values at fewer than ${LEAST_VALUES} times before ${isoTime(from)}, too few to learn from.`,
    );
  return { ...clock, start: timeOf(clock, slotOf(clock, kept[0])) };
}

function fixedOrigin({ series, from, steps }: ForecastRequest, clock: Clock, lastObserved: number): Layout {
  const first = slotFrom(clock, from);
  const origin = Math.min(lastObserved, first - 1);
  const targets = tabulate(Int32Array, steps, (ahead) => first + ahead);
  return {
    clock,
    cases: { targets, origins: targets.map(() => origin) },
    fitEnd: origin + 1,
    values: onClock(series, clock, first + steps, from),
    time: Float64Array.from(targets, (slot) => timeOf(clock, slot)),
  };
}

function rollingOrigin({ series, from, steps }: ForecastRequest, clock: Clock, until: number): Layout {
  const rows = indicesWhere(series.time.length, (row) => {
    const time = series.time[row];
    if (time < from || time >= until) return false;
    // In a table of several clocks, an empty cell off this series' clock is another series' row, and not a gap.
    return !Number.isNaN(series.values[row]) || timeOf(clock, slotOf(clock, time)) === time;
  });
  if (rows.length === 0) throw new InputError(msg`${series.name} has no rows from ${isoTime(from)} on to predict.`);
  const time = gather(series.time, rows);
  const fitEnd = slotOf(clock, from);
  const length = slotOf(clock, time[time.length - 1]) + 1;
  if (length - fitEnd > MOST_ROLLED)
    throw new InputError(
      msg`${series.name} runs on past the limit of ${figure(MOST_ROLLED)} steps after ${isoTime(from)}.`,
    );
  const targets = Int32Array.from(time, (when) => slotOf(clock, when));
  const origins = targets.map((target) => target - 1 - ((target - fitEnd) % steps));
  return { clock, cases: { targets, origins }, fitEnd, values: onClock(series, clock, length), time };
}

export function layOut(request: ForecastRequest): Layout {
  const { series, from, steps, rollUntil } = request;
  const clock = clockBefore(series, from);
  const lastObserved = slotOf(clock, observedTimes(series, from).at(-1) ?? from);
  if (slotFrom(clock, from) - lastObserved + steps - 1 > MOST_STEPS)
    throw new InputError(
      msg`${series.name} ends at ${isoTime(timeOf(clock, lastObserved))}. That forecast is past the limit of ${figure(MOST_STEPS)} steps ahead.`,
    );
  return rollUntil === undefined ? fixedOrigin(request, clock, lastObserved) : rollingOrigin(request, clock, rollUntil);
}
