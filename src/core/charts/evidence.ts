import type { Entry, Evidence } from '../pipes/evidence/evidence';
import { ENTRY_LABELS } from '../pipes/evidence/evidence';
import { CURVE_STEPS, type Curves } from '../pipes/evidence/scoring';
import type { AgeCurve } from '../pipes/ranking/patterns';
import { catalogued } from '../wording/message';
import { percent, rounded, short } from '../wording/numbers';
import { t, translate } from '../wording/translate';
import { distanceUnit, perDistanceUnit } from '../wording/units';
import { rateTitle } from './classes';
import { type Axis, bars, type Chart, DIAGONAL, plot, type Series } from './plot';

const SHARES = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step / CURVE_STEPS);

/** The first points of a precision curve rest on one or two pipes, and are not drawn. */
const UNSTEADY_POINTS = 4;

/** A whole percentage, except for a small share that rounding would visibly move. */
function shareText(share: number): string {
  const roundingError = Math.abs(100 * share - Math.round(100 * share));
  return percent(share, share < 0.2 && roundingError > 0.25 ? 1 : 0);
}

export function shareAxis(name: string, max = 1): Axis {
  return { name, min: 0, max, format: shareText };
}

/** The chosen model beside the baselines. */
function curves({ entries, model }: Evidence, curve: keyof Curves): Series[] {
  const shown = (entry: Entry) => entry.baseline || entry.name === model;
  return entries.filter(shown).map((entry) => ({
    name: translate(ENTRY_LABELS[entry.name]),
    x: SHARES,
    y: entry.curves[curve],
    style: entry.baseline ? 'dashed' : 'main',
  }));
}

export function captureChart(evidence: Evidence, inspected?: number): Chart {
  return plot({
    label: t`Share of later breaks found, by share of length inspected`,
    x: shareAxis(t`Length inspected, worst first`),
    y: shareAxis(t`Later breaks found`),
    series: [...curves(evidence, 'capture'), DIAGONAL],
    marks: inspected === undefined ? [] : [{ x: inspected, label: '' }],
  });
}

export function rocChart(series: Series[]): Chart {
  return plot({
    label: t`ROC curve`,
    x: shareAxis(t`False positive rate`),
    y: shareAxis(t`True positive rate`),
    series: [...series, DIAGONAL],
  });
}

export function evidenceRocChart(evidence: Evidence): Chart {
  return rocChart(curves(evidence, 'roc'));
}

export function precisionChart(evidence: Evidence): Chart {
  const series = curves(evidence, 'precision').map((one) => ({
    ...one,
    x: SHARES.slice(UNSTEADY_POINTS),
    y: Array.from(one.y).slice(UNSTEADY_POINTS),
  }));
  return plot({
    label: t`Precision against recall`,
    x: shareAxis(t`Recall: broken pipes found`),
    y: { ...shareAxis(t`Precision: picks that broke`), max: undefined },
    series,
  });
}

export function calibrationChart({ calibration }: Evidence): Chart {
  const predicted = calibration.map((tenth) => perDistanceUnit(tenth.predicted));
  const observed = calibration.map((tenth) => perDistanceUnit(tenth.observed));
  const top = Math.max(...predicted, ...observed);
  return plot({
    label: t`Observed against predicted break rate`,
    x: { name: t`Predicted, per 100 ${distanceUnit()} a year`, format: rounded },
    y: { name: t`Observed`, format: rounded },
    series: [
      { name: t`Observed`, x: predicted, y: observed, style: 'marked' },
      { x: [0, top], y: [0, top], style: 'guide' },
    ],
  });
}

export function importanceChart(factors: { label: string; multiplier: number }[]): Chart {
  const items = factors.map(({ label, multiplier }) => ({ name: label, value: multiplier }));
  return bars(
    t`How far each factor moves the break rate`,
    { name: t`Typical effect on the rate, up or down`, min: 1, format: (value) => `×${short(value)}` },
    items,
  );
}

export function ageChart(ages: AgeCurve[]): Chart {
  return plot({
    label: t`Recorded break rate by age, for each material`,
    x: { name: t`Age in years`, min: 0 },
    y: { name: rateTitle(), format: rounded },
    series: ages.map(({ material, points }) => ({
      name: translate(catalogued(material)),
      x: points.map(({ age }) => age),
      y: points.map(({ rate }) => perDistanceUnit(rate)),
      style: 'marked',
    })),
  });
}
