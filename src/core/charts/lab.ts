import type { LabRun } from '../lab/run';
import { extent } from '../numeric/arrays';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { bars, type Chart, plot } from './plot';
import { scatterChart } from './scatter';

export function residualChart({ sample: { actual, predicted } }: LabRun): Chart {
  return scatterChart(
    { name: t`Predicted`, values: predicted },
    { name: t`Actual less predicted`, values: actual.map((value, row) => value - predicted[row]) },
    { slope: 0, intercept: 0 },
  );
}

const outcomeName = ({
  model: {
    target: { name, levels },
  },
}: LabRun) => (levels ? t`Chance of ${levels[levels.length - 1]}` : name);

export function swingChart(run: LabRun): Chart {
  const swings = run.effects.map(({ y }, input) => ({
    name: run.model.inputs[input].name,
    value: extent(y)[1] - extent(y)[0],
  }));
  return bars(
    t`How far each input moves the prediction`,
    { name: outcomeName(run), format: short },
    swings.sort((a, b) => b.value - a.value).slice(0, 10),
  );
}

export function effectChart(run: LabRun, input: number): Chart {
  const [{ name, levels }, { x, y }] = [run.model.inputs[input], run.effects[input]];
  const axis = { name: outcomeName(run), format: short };
  const label = t`The prediction as ${name} varies`;
  if (levels)
    return bars(
      label,
      axis,
      levels.map((level, at) => ({ name: level, value: y[at] })),
    );
  return plot({
    label,
    x: { name, tight: true, format: short },
    y: { ...axis, name: '' },
    series: [{ name: axis.name, x, y, style: 'marked' }],
  });
}
