import { timeFromIso, YEAR } from '../calendar';
import { InputError, unlessBadInput } from '../errors';
import type { Runner } from '../runner';
import type { Message } from '../wording/message';
import { msg } from '../wording/message';
import { type Clock, clockOf, observedTimes, onClock, slotFrom, slotOf, timeOf } from './clock';
import { withoutFlatLines } from './flat-lines';
import type { ForecastRequest, Forecasts } from './forecast';
import { forecastSeries, type SeriesForecast } from './forecast';
import { type NightFlow, nightFlow } from './night-flow';
import { isFlow, type Readings } from './read';
import { type SeriesSettings, SPANS } from './settings';

export interface StudiedSeries {
  name: string;
  clock: Clock;
  /** Every slot on record, even after the forecast's start. */
  history: Float64Array;
  ahead: SeriesForecast;
  /** The same forecast, made again and again through a period that these models had not seen. */
  test?: SeriesForecast;
  nights?: NightFlow;
}

export interface Study {
  series: StudiedSeries[];
  model: SeriesSettings['model'];
  learnedHolidays: string[];
  notes: Message[];
}

/** The test period is this share of a series, or its last year if that is shorter. */
const TEST_SHARE = 0.2;
/** Slots. A longer history would be slow to store and to draw. */
const MOST_SHOWN = 700_000;

/** What the settings ask of each series that has any values. */
export function requestsFor(all: Readings[], settings: SeriesSettings): ForecastRequest[] {
  const until = settings.from ? timeFromIso(settings.from) : Infinity;
  const rollUntil = settings.rolling ? Infinity : undefined;
  const requests = all.flatMap((series): ForecastRequest[] => {
    if (settings.from && settings.steps) return [{ series, from: until, steps: settings.steps, rollUntil }];
    const times = observedTimes(series, until);
    const clock = clockOf(times);
    const from = settings.from ? until : timeOf(clock, slotOf(clock, times[times.length - 1]) + 1);
    const steps = settings.steps ?? Math.max(1, Math.round(SPANS[settings.span] / clock.step));
    return Number.isNaN(from) ? [] : [{ series, from, steps, rollUntil }];
  });
  if (requests.length === 0) throw new InputError(msg`None of the series has any values.`);
  return requests;
}

/** Adds to the forecasts each series' history and night flow, and a test of the same method on its recent past. */
export async function studySeries(
  requests: ForecastRequest[],
  { runs, learnedHolidays, notes }: Forecasts,
  known: Readings[],
  settings: SeriesSettings,
  runner: Runner,
): Promise<Study> {
  const done = requests.flatMap((request, at) => (runs[at] ? { ...request, ahead: runs[at] } : []));
  // The test may use only the inputs that the forecast could, or it would flatter it.
  const used = known.filter(({ name }) => done.every(({ ahead }) => ahead.inputs.includes(name)));
  const tests = await forecastSeries(
    done.map(({ series, from, steps, ahead: { clock } }) => {
      const end = slotFrom(clock, from);
      const length = steps * Math.max(1, Math.floor(Math.min(TEST_SHARE * end, YEAR / clock.step) / steps));
      return { series, steps, from: timeOf(clock, end - length), rollUntil: from };
    }),
    used,
    settings,
    { ...runner, map: (task, inputs) => runner.map(task, inputs, msg`Testing on the past`) },
  ).catch(unlessBadInput);
  const studied = done.map(({ series, ahead }, at): StudiedSeries => {
    const { name, clock } = ahead;
    const history = onClock(series, clock, Math.min(MOST_SHOWN, slotOf(clock, observedTimes(series).at(-1) ?? 0) + 1));
    return {
      name,
      clock,
      history,
      ahead,
      test: tests?.runs[at],
      nights: isFlow(name) ? nightFlow(withoutFlatLines(history, history.length), clock) : undefined,
    };
  });
  return { series: studied, model: settings.model, learnedHolidays, notes };
}
