import { extent, gather, indicesWhere, systematicSample } from '../numeric/arrays';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { type Chart, plot } from './plot';

const MOST_POINTS = 1500;

/** Points with a straight line through their range: by default, the line on which the two are equal. */
export function scatterChart(
  x: { name: string; values: ArrayLike<number> },
  y: { name: string; values: ArrayLike<number> },
  { slope, intercept } = { slope: 1, intercept: 0 },
): Chart {
  const shown = systematicSample(
    indicesWhere(x.values.length, (at) => !Number.isNaN(x.values[at] + y.values[at])),
    MOST_POINTS,
  );
  const across = gather(new Float64Array(x.values), shown);
  const up = gather(new Float64Array(y.values), shown);
  const ends = shown.length > 0 ? extent(across) : [];
  return plot({
    label: t`${y.name} against ${x.name}`,
    x: { name: x.name, tight: true, format: short },
    y: { name: y.name, tight: true, format: short },
    series: [
      { name: y.name, x: across, y: up, style: 'points' },
      { x: ends, y: ends.map((end) => intercept + slope * end), colour: 1 },
    ],
  });
}
