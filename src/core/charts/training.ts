import type { ErrorSurface } from '../learn/error-surface';
import type { Sweep } from '../learn/sweep';
import type { Training } from '../learn/train';
import { extent } from '../numeric/arrays';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { baseOption, type Chart, plot, type Series } from './plot';

export function learningChart(
  series: Series[],
  name: string,
  bestEpoch?: number,
  swarms: Training['swarms'] = [],
): Chart {
  return plot({
    label: t`${name} by epoch`,
    x: { name: t`Epoch`, whole: true, min: 0 },
    y: { name, tight: true, format: short },
    series,
    spans: swarms.map(([from, to], at) => ({ from: from - 1, to, label: at === 0 ? t`swarm` : '' })),
    marks: bestEpoch === undefined ? [] : [{ x: bestEpoch, label: t`best: ${bestEpoch}` }],
  });
}

export function errorByEpochChart({ errors, bestEpoch, swarms }: Training): Chart {
  const sets = [
    { name: t`Training`, all: errors.training },
    { name: t`Validation`, all: errors.validation },
    { name: t`Test`, all: errors.test },
  ];
  // The untrained network's error would flatten the rest.
  const series = sets.flatMap(({ name, all }) =>
    all.length > 1 ? [{ name, x: all.slice(1).map((_, epoch) => epoch + 1), y: all.slice(1) }] : [],
  );
  return learningChart(
    series.length > 0 ? series : [{ x: [0], y: errors.training, style: 'points' }],
    t`Mean squared error`,
    bestEpoch,
    swarms,
  );
}

export function aucBySizeChart({ sizes, hidden }: Sweep): Chart {
  return plot({
    label: t`Held-out AUC by hidden size`,
    x: { name: t`Hidden neurons`, whole: true, tight: true },
    y: { name: t`Held-out AUC`, tight: true, format: short },
    series: [{ name: 'AUC', x: sizes.map((size) => size.hidden), y: sizes.map(({ auc }) => auc), style: 'marked' }],
    marks: [{ x: hidden, label: t`chosen: ${hidden}` }],
  });
}

export function errorSurfaceChart({ weights, biases, errors }: ErrorSurface): Chart {
  const [min, max] = extent(errors.flat());
  return {
    label: t`Training error over one weight and one bias`,
    option(palette) {
      const axis = (name: string, values: number[], nameGap: number) => ({
        type: 'category' as const,
        name,
        nameGap,
        nameLocation: 'middle' as const,
        data: values.map((value) => value.toFixed(1)),
        axisLine: { show: false },
        axisTick: { show: false },
        axisLabel: { color: palette.muted, interval: 4 },
        nameTextStyle: { color: palette.muted },
      });
      const base = baseOption(palette);
      return {
        ...base,
        grid: { ...base.grid, right: 64 },
        xAxis: axis(t`Weight`, weights, 26),
        yAxis: axis(t`Bias`, biases, 36),
        visualMap: {
          min,
          max,
          right: 0,
          top: 'middle',
          itemWidth: 10,
          text: [short(max), short(min)],
          textStyle: { color: palette.muted },
          inRange: { color: ['#f2f7fb', '#6baed6', '#08306b'] },
        },
        series: [
          {
            type: 'heatmap',
            data: errors.flatMap((row, weight) =>
              row.map((error, bias) => [weight, bias, Number(error.toPrecision(4))]),
            ),
          },
        ],
      };
    },
  };
}
