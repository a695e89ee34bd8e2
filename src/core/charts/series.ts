import { tabulate } from '../numeric/arrays';
import { timeOf } from '../series/clock';
import type { SeriesForecast } from '../series/forecast';
import type { NightFlow } from '../series/night-flow';
import type { ForecasterName } from '../series/settings';
import type { StudiedSeries } from '../series/study';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { type Axis, type Chart, plot } from './plot';

const TIME: Axis = { name: '', type: 'time' };
const VALUE: Axis = { name: '', format: short, tight: true };
// These were chosen by judgement, for charts that read well and draw quickly.
const MOST_POINTS = 40_000;
/** The first view shows this many steps of history for each step forecast, within bounds. */
const HISTORY_SHOWN = { perStep: 2, least: 60, most: 400 };
/** A test period of more steps than this opens on its last ones. */
const FORECAST_SHOWN = 200;
/** A forecast of fewer steps than this has a marker on each. */
const FEW_STEPS = 15;
const NIGHTS_SHOWN = 120;

/** A band of one step would have no width, so it is drawn a third of a step to each side. */
function bandPoints({ time, low, high }: SeriesForecast, step: number) {
  if (time.length > 1) return { x: time, low, high };
  return { x: [time[0] - step / 3, time[0] + step / 3], low: [low[0], low[0]], high: [high[0], high[0]] };
}

/** The history, and a forecast with its band. On the page, where nothing zooms, only the stretch near the forecast. */
export function forecastChart(
  { name, clock, history }: StudiedSeries,
  run: SeriesForecast,
  model: ForecasterName,
  zoomable = true,
): Chart {
  const { time } = run;
  const context = Math.max(HISTORY_SHOWN.least, Math.min(HISTORY_SHOWN.most, HISTORY_SHOWN.perStep * time.length));
  const end = time[time.length - 1];
  const lastStretchFrom = end - (context + Math.min(FORECAST_SHOWN, time.length)) * clock.step;
  const wholeFrom = Math.min(time[0] - context * clock.step, lastStretchFrom);
  const x = tabulate(Float64Array, history.length, (slot) => timeOf(clock, slot));
  const last = x.findLastIndex((when) => when <= end) + 1;
  const first = zoomable ? Math.max(0, last - MOST_POINTS) : x.findIndex((when) => when >= wholeFrom);
  const isLongTest = time.length > FORECAST_SHOWN && time[0] < x[last - 1];
  const zoomFrom = isLongTest ? lastStretchFrom : wholeFrom;
  return plot({
    label: t`${name}, and its forecast with an 80% band`,
    x: TIME,
    y: VALUE,
    series: [
      { name: t`Observed`, x: x.subarray(first, last), y: history.subarray(first, last) },
      { name: t`Forecast`, x: time, y: run.forecasts[model], style: time.length < FEW_STEPS ? 'marked' : 'line' },
    ],
    band: { name: t`80% band`, colour: 1, ...bandPoints(run, clock.step) },
    zoomFrom: zoomable ? zoomFrom : undefined,
  });
}

export function nightChart({ time, least, usual, limit, rises }: NightFlow): Chart {
  return plot({
    label: t`Minimum night flow, against its usual band`,
    x: TIME,
    y: VALUE,
    series: [{ name: t`Minimum night flow`, x: time, y: least }],
    band: {
      name: t`Usual band`,
      x: time,
      // The lower edge mirrors the limit, but stops at zero unless the usual flow is itself negative.
      low: usual.map((level, night) => Math.max(Math.min(0, level), 2 * level - limit[night])),
      high: limit,
      colour: 0,
    },
    marks: rises.map(({ from }) => ({ x: from, label: t`rise` })),
    zoomFrom: time[Math.max(0, time.length - NIGHTS_SHOWN)],
  });
}
