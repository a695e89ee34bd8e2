import { DAY } from '../calendar';
import { extent, gather, indices } from '../numeric/arrays';
import type { DailyValues, Days } from '../quality/days';
import type { Range } from '../quality/standards';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { type Chart, plot } from './plot';

/** One site's daily figures against the limits. Where a day has several samples, their range is shaded. */
export function indicatorChart(
  days: Days,
  site: number,
  { name, mean, low, high }: DailyValues,
  ranges: Range[],
): Chart {
  const rows = indices(days.starts[site + 1])
    .subarray(days.starts[site])
    .filter((row) => !Number.isNaN(mean[row]));
  const x = Array.from(rows, (row) => days.day[row] * DAY);
  const [lows, highs] = [low, high].map((values) => gather(values, rows));
  const bounds = [...new Set(ranges.flatMap(({ min, max }) => [min, max]).filter((bound) => bound !== undefined))];
  const [least, most] = extent([...bounds, ...extent(lows), ...extent(highs)].filter(Number.isFinite));
  const step = 10 ** Math.floor(Math.log10((most - least) / 2 || 1));
  return plot({
    label: t`${name} by day, against its limits`,
    x: { name: '', type: 'time' },
    y: { name: '', format: short, min: step * Math.floor(least / step), max: step * Math.ceil(most / step) },
    series: [{ name, x, y: gather(mean, rows), style: rows.length < 90 ? 'marked' : 'line' }],
    band: { name: t`Range of samples`, x, low: lows, high: highs, colour: 0 },
    limits: bounds.map((y) => ({ y, label: `${ranges.some(({ max }) => max === y) ? '≤' : '≥'} ${y}` })),
  });
}
