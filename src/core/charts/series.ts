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
const MOST_POINTS = 40_000;

/** The history, and a forecast with its band. On the page, where nothing zooms, only the stretch near the forecast. */
export function forecastChart(
  { name, clock, history }: StudiedSeries,
  run: SeriesForecast,
  model: ForecasterName,
  zoomable = true,
): Chart {
  const { time, low, high } = run;
  const lead = Math.max(60, Math.min(400, 2 * time.length));
  const end = time[time.length - 1];
  const start = end - (lead + Math.min(200, time.length)) * clock.step;
  const shown = Math.min(time[0] - lead * clock.step, start);
  const x = tabulate(Float64Array, history.length, (slot) => timeOf(clock, slot));
  const last = x.findLastIndex((when) => when <= end) + 1;
  const first = zoomable ? Math.max(0, last - MOST_POINTS) : x.findIndex((when) => when >= shown);
  return plot({
    label: t`${name}, and its forecast with an 80% band`,
    x: TIME,
    y: VALUE,
    series: [
      { name: t`Observed`, x: x.subarray(first, last), y: history.subarray(first, last) },
      { name: t`Forecast`, x: time, y: run.forecasts[model], style: time.length < 15 ? 'marked' : 'line' },
    ],
    // A band of one step would have no width.
    band: {
      name: t`80% band`,
      colour: 1,
      ...(time.length > 1
        ? { x: time, low, high }
        : { x: [end - clock.step / 3, end + clock.step / 3], low: [low[0], low[0]], high: [high[0], high[0]] }),
    },
    zoomFrom: zoomable ? (time.length > 200 && time[0] < x[last - 1] ? start : shown) : undefined,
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
      low: usual.map((level, night) => Math.max(Math.min(0, level), 2 * level - limit[night])),
      high: limit,
      colour: 0,
    },
    marks: rises.map(({ from }) => ({ x: from, label: t`rise` })),
    zoomFrom: time[Math.max(0, time.length - 120)],
  });
}
