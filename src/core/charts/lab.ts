import type { Effect } from '../lab/effects';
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

const MOST_BARS = 10;

function outcomeName({ model }: LabRun): string {
  const { name, levels } = model.target;
  return levels ? t`Chance of ${levels[levels.length - 1]}` : name;
}

/** The inputs that matter most, by the range of their partial dependence. */
/** How far an input moves the prediction, from the lowest to the highest. */
function effectRange({ y }: Effect): number {
  const [lowest, highest] = extent(y);
  return highest - lowest;
}

export function effectRangeChart(run: LabRun): Chart {
  const ranges = run.effects.map((effect, input) => ({
    name: run.model.inputs[input].name,
    value: effectRange(effect),
  }));
  return bars(
    t`How far each input moves the prediction`,
    { name: outcomeName(run), format: short },
    ranges.sort((a, b) => b.value - a.value).slice(0, MOST_BARS),
  );
}

export function effectChart(run: LabRun, input: number): Chart {
  const { name, levels } = run.model.inputs[input];
  const { x, y } = run.effects[input];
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
