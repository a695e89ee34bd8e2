import type { Appraisal } from '../renewal/programme/appraisal';
import { STRATEGIES, STRATEGY_LABELS } from '../renewal/settings';
import { compact, rounded } from '../wording/numbers';
import { t, translate } from '../wording/translate';
import { distanceUnit, inDistanceUnit } from '../wording/units';
import type { Palette } from './palette';
import { type Chart, plot } from './plot';

export function budgetChart({ curves, plan, settings }: Appraisal): Chart {
  const inUnits = (amount: number) => (settings.unit === 'km' ? inDistanceUnit(1000 * amount) : amount);
  return plot({
    label: t`Breaks avoided a year, against the budget`,
    x: {
      name: settings.unit === 'km' ? t`Length renewed, ${distanceUnit()}` : t`Money spent`,
      min: 0,
      format: compact,
    },
    y: { name: t`Breaks avoided a year`, format: rounded },
    series: STRATEGIES.map((strategy) => ({
      name: translate(STRATEGY_LABELS[strategy]),
      x: curves[strategy].x.map(inUnits),
      y: curves[strategy].y,
      style: strategy === 'model' ? 'main' : 'dashed',
    })),
    marks: [{ x: inUnits(plan.budget * settings.years), label: t`budget` }],
  });
}

/** A map's key to the years of a plan. Where colours run out, the last stands for the later years too. */
export function yearKey(years: number, { series }: Palette): { colour: string; label: string }[] {
  return series.slice(0, years).map((colour, at) => ({
    colour,
    label: at + 1 === series.length && years > series.length ? t`Year ${at + 1} on` : t`Year ${at + 1}`,
  }));
}
