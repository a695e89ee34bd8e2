import { InputError } from '../errors';
import { gather, median } from '../numeric/arrays';
import type { Runner } from '../runner';
import { counted, distinctMessages, type Message, msg, quoted } from '../wording/message';
import { type Clock, resampled, slotOf } from './clock';
import { fitAndForecast, type Problem, type Solution } from './forecaster';
import { learnHolidays } from './holidays';
import { type ForecastRequest, type Layout, layOut } from './layout';
import type { Readings } from './read';
import type { SeriesSettings } from './settings';

export type { ForecastRequest };

export interface SeriesForecast extends Solution {
  name: string;
  clock: Clock;
  time: Float64Array;
  /** The known inputs that covered it, and so were used. */
  inputs: string[];
}

export interface Forecasts {
  /** One for each request, in the same order. A note explains any that is missing. */
  runs: (SeriesForecast | undefined)[];
  /** The holidays that were found in the series. It is empty if the settings listed any. */
  learnedHolidays: string[];
  notes: Message[];
}

/** Chosen by judgement: each known input adds up to nine terms to every model. */
const MOST_INPUTS = 8;
/** The shares of the forecast and of the past that a known input must cover to be used. Chosen by judgement. */
const LEAST_COVERAGE = { forecast: 0.5, past: 0.25 };

function knownShare(column: Float64Array): number {
  return column.filter((value) => !Number.isNaN(value)).length / column.length;
}

function covers(column: Float64Array, { cases, fitEnd }: Layout): boolean {
  return (
    knownShare(gather(column, cases.targets)) >= LEAST_COVERAGE.forecast &&
    knownShare(column.subarray(0, fitEnd)) >= LEAST_COVERAGE.past
  );
}

/** Gives the function that puts the known inputs on a layout's clock. Series that share a clock share the work. */
function poissonBootstrap(known: Readings[]): (layout: Layout) => { name: string; column: Float64Array }[] {
  const cache = new Map<string, Float64Array[]>();
  return ({ clock, values }) => {
    const key = JSON.stringify([clock, values.length]);
    const columns = cache.get(key) ?? known.map((input) => resampled(input, clock, values.length));
    cache.set(key, columns);
    return columns.map((column, at) => ({ name: known[at].name, column }));
  };
}

function holidaysBefore(layouts: Layout[], end: number): string[] {
  return learnHolidays(
    layouts.map(({ clock, values, fitEnd }) => ({
      clock,
      values: values.subarray(0, Math.max(0, Math.min(fitEnd, slotOf(clock, end)))),
    })),
  );
}

/** Forecasts each series that has enough of a past. `known` holds inputs, such as weather, whose later values may be used. */
export async function forecastSeries(
  requests: ForecastRequest[],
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

  // Holidays are learned from all the series up to one time. A forecast from before that time may not use them.
  const holidaysEnd = median(usable.map(({ from }) => from));
  const learnedHolidays = settings.holidays.length > 0 ? [] : holidaysBefore(usable, holidaysEnd);

  const { model, trainer, seed } = settings;
  const knownOn = poissonBootstrap(known);
  const problems = usable.map((layout) => {
    const { series, from, clock, cases, fitEnd, values } = layout;
    const offered = knownOn(layout).filter(({ name }) => name !== series.name);
    const used = offered.filter(({ column }) => covers(column, layout));
    const unused = offered.filter((input) => !used.includes(input)).map(({ name }) => name);
    if (unused.length > 0)
      notes.push(
        msg`${counted(unused.length, 'known input')} (${quoted(unused)}) did not cover both the past and the forecast, and went unused.`,
      );
    const problem: Problem = {
      name: series.name,
      clock,
      cases,
      fitEnd,
      values,
      holidays: [...settings.holidays, ...(from >= holidaysEnd ? learnedHolidays : [])],
      model,
      trainer,
      seed,
      known: used.map(({ column }) => column),
    };
    return { problem, inputs: used.map(({ name }) => name) };
  });
  const solutions = await runner.map(
    fitAndForecast,
    problems.map(({ problem }) => problem),
    msg`Training`,
  );
  for (const [at, { stuck }] of solutions.entries())
    if (stuck > 0)
      notes.push(
        msg`${usable[at].series.name} repeats itself exactly, like a stuck meter, so ${counted(stuck, 'reading')} counted as missing.`,
      );
  const runs = layouts.map((layout) => {
    if (!layout) return undefined;
    const at = usable.indexOf(layout);
    const { series, clock, time } = layout;
    return { ...solutions[at], name: series.name, clock, time, inputs: problems[at].inputs };
  });
  return { runs, learnedHolidays, notes: distinctMessages(notes) };
}
