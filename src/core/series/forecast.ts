import { isoTime } from '../calendar';
import { InputError } from '../errors';
import { gather, indicesWhere, median, tabulate } from '../numeric/arrays';
import type { Runner } from '../runner';
import type { Message } from '../wording/message';
import { counted, distinctMessages, figure, msg, quoted } from '../wording/message';
import { type Clock, clockOf, observedTimes, onClock, resampled, slotFrom, slotOf, timeOf } from './clock';
import { type Problem, type Solution, solveSeries } from './forecaster';
import { learnHolidays } from './holidays';
import type { Readings } from './read';
import { MOST_STEPS, type SeriesSettings } from './settings';

/** What to forecast of one series, having learned from its rows before `from`. */
export interface Request {
  series: Readings;
  from: number;
  steps: number;
  /** If given, each row from `from` up to this time is forecast, from a fresh origin every `steps` steps. */
  rollUntil?: number;
}

export interface SeriesForecast extends Solution {
  name: string;
  clock: Clock;
  time: Float64Array;
  /** The known inputs that covered it, and so were used. */
  inputs: string[];
}

export interface Forecasts {
  /** Beside the requests; missing where a note says why. */
  runs: (SeriesForecast | undefined)[];
  /** Those that were learned, if none were given. */
  learnedHolidays: string[];
  notes: Message[];
}

export const LEAST_VALUES = 16;
/** Older steps than these add time, and little else. */
const MOST_LEARNED = 150_000;
const MOST_ROLLED = 500_000;
const MOST_INPUTS = 8;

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

function layOut({ series, from, steps, rollUntil }: Request) {
  const clock = clockBefore(series, from);
  const last = slotOf(clock, observedTimes(series, from).at(-1) ?? from);
  const first = slotFrom(clock, from);
  if (first - last + steps - 1 > MOST_STEPS)
    throw new InputError(
      msg`${series.name} ends at ${isoTime(timeOf(clock, last))}. That forecast is past the limit of ${figure(MOST_STEPS)} steps ahead.`,
    );
  if (rollUntil === undefined) {
    const origin = Math.min(last, first - 1);
    const targets = tabulate(Int32Array, steps, (ahead) => first + ahead);
    const cases = { targets, origins: targets.map(() => origin) };
    return {
      clock,
      cases,
      fitEnd: origin + 1,
      values: onClock(series, clock, first + steps, from),
      time: Float64Array.from(targets, (slot) => timeOf(clock, slot)),
    };
  }
  // In a table of several clocks, the other series' rows are not this one's gaps.
  const rows = indicesWhere(series.time.length, (row) => {
    const time = series.time[row];
    return (
      time >= from &&
      time < rollUntil &&
      (!Number.isNaN(series.values[row]) || timeOf(clock, slotOf(clock, time)) === time)
    );
  });
  if (rows.length === 0) throw new InputError(msg`${series.name} has no rows from ${isoTime(from)} on to predict.`);
  const [time, fitEnd] = [gather(series.time, rows), slotOf(clock, from)];
  const length = slotOf(clock, time[time.length - 1]) + 1;
  if (length - fitEnd > MOST_ROLLED)
    throw new InputError(
      msg`${series.name} runs on past the limit of ${figure(MOST_ROLLED)} steps after ${isoTime(from)}.`,
    );
  const targets = Int32Array.from(time, (when) => slotOf(clock, when));
  const cases = { targets, origins: targets.map((target) => target - 1 - ((target - fitEnd) % steps)) };
  return { clock, cases, fitEnd, values: onClock(series, clock, length), time };
}

/** `known` holds inputs, such as weather, whose later values may be used. */
export async function forecastSeries(
  requests: Request[],
  known: Readings[],
  settings: Omit<SeriesSettings, 'span' | 'from'>,
  runner: Runner,
): Promise<Forecasts> {
  if (known.length > MOST_INPUTS)
    throw new InputError(
      msg`There are ${known.length} known inputs; the limit is ${MOST_INPUTS}. Keep the columns that matter.`,
    );
  const notes: Message[] = [];
  const layouts = requests.map((request) => {
    try {
      return { ...request, ...layOut(request) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(error.description);
      return undefined;
    }
  });
  const usable = layouts.filter((layout) => layout !== undefined);
  if (usable.length === 0) throw new InputError(notes[0]);

  // All the series vote on the holidays, from rows before one time. One that is forecast from earlier cannot use them.
  const voteEnd = median(usable.map(({ from }) => from));
  const learnedHolidays =
    settings.holidays.length > 0
      ? []
      : learnHolidays(
          usable.map(({ clock, values, fitEnd }) => ({
            clock,
            values: values.subarray(0, Math.max(0, Math.min(fitEnd, slotOf(clock, voteEnd)))),
          })),
        );

  const onClocks = new Map<string, Float64Array[]>();
  const problems = usable.map(({ series: { name }, from, clock, cases, fitEnd, values }) => {
    const key = JSON.stringify([clock, values.length]);
    const columns = onClocks.get(key) ?? known.map((input) => resampled(input, clock, values.length));
    onClocks.set(key, columns);
    const share = (column: Float64Array) => column.filter((value) => !Number.isNaN(value)).length / column.length;
    const covers = columns.map(
      (column, at) =>
        known[at].name !== name &&
        share(gather(column, cases.targets)) >= 0.5 &&
        share(column.subarray(0, fitEnd)) >= 0.25,
    );
    const names = (used: boolean) =>
      known.filter((input, at) => covers[at] === used && input.name !== name).map((input) => input.name);
    if (names(false).length > 0)
      notes.push(
        msg`${counted(names(false).length, 'known input')} (${quoted(names(false))}) did not cover both the past and the forecast, and went unused.`,
      );
    const holidays = [...settings.holidays, ...(from >= voteEnd ? learnedHolidays : [])];
    const { model, trainer, seed } = settings;
    const problem: Problem = {
      name,
      clock,
      cases,
      fitEnd,
      values,
      holidays,
      model,
      trainer,
      seed,
      known: columns.filter((_, at) => covers[at]),
    };
    return { problem, inputs: names(true) };
  });
  const solutions = await runner.map(
    solveSeries,
    problems.map(({ problem }) => problem),
    msg`Training`,
  );
  for (const [at, { stuck }] of solutions.entries())
    if (stuck > 0)
      notes.push(
        msg`${usable[at].series.name} repeats itself exactly, like a stuck meter, so ${counted(stuck, 'reading')} counted as missing.`,
      );
  const runs = layouts.map((layout) => {
    const at = layout ? usable.indexOf(layout) : -1;
    return (
      layout && {
        ...solutions[at],
        name: layout.series.name,
        clock: layout.clock,
        time: layout.time,
        inputs: problems[at].inputs,
      }
    );
  });
  return { runs, learnedHolidays, notes: distinctMessages(notes) };
}
