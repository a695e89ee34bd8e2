import { YEAR } from '../calendar';
import { InputError } from '../errors';
import type { Runner } from '../runner';
import type { Message } from '../wording/message';
import { msg } from '../wording/message';
import { type Clock, clockOf, observedTimes, onClock, slotFrom, slotOf, timeOf } from './clock';
import { withoutFlatLines } from './flat-lines';
import { forecastSeries, type Request, type SeriesForecast } from './forecast';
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

const TEST_SHARE = 0.2;
const MOST_SHOWN = 700_000;

/** Forecasts each series, and tests the same method on its last fifth, or last year if that is shorter. */
export async function studySeries(
  all: Readings[],
  known: Readings[],
  settings: SeriesSettings,
  runner: Runner,
): Promise<Study> {
  const requests = all.flatMap((series): Request[] => {
    const until = settings.from ? Date.parse(settings.from) : Infinity;
    const times = observedTimes(series, until);
    const clock = clockOf(times);
    const from = settings.from ? until : timeOf(clock, slotOf(clock, times[times.length - 1]) + 1);
    return Number.isNaN(from)
      ? []
      : [{ series, from, steps: Math.max(1, Math.round(SPANS[settings.span] / clock.step)) }];
  });
  if (requests.length === 0) throw new InputError(msg`None of the series has any values.`);
  const { runs, learnedHolidays, notes } = await forecastSeries(requests, known, settings, runner);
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
  ).catch((error) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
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
