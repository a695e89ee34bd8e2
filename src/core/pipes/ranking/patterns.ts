import { YEAR } from '../../calendar';
import { descendingOrder, sum, sumBy } from '../../numeric/arrays';
import { dateText } from '../../wording/dates';
import { counted } from '../../wording/message';
import { percent } from '../../wording/numbers';
import { t } from '../../wording/translate';
import type { Forecast } from '../forecast';
import { middleOf, yearsBefore } from '../records/periods';
import { factorLabel } from './reasons';

/** How far each factor moves the typical metre's rate, up or down, as a multiplier; strongest first. */
export function importance({ factors, effects, pipes }: Forecast): { label: string; multiplier: number }[] {
  const total = sum(pipes.length);
  return factors
    .map((factor, at) => ({
      label: factorLabel(factor),
      multiplier: Math.exp(
        Math.sqrt(pipes.length.reduce((squares, metres, pipe) => squares + metres * effects[at][pipe] ** 2, 0) / total),
      ),
    }))
    .filter(({ multiplier }) => multiplier > 1.0001)
    .sort((a, b) => b.multiplier - a.multiplier);
}

export interface AgeCurve {
  material: string;
  /** The middle of each ten-year band of age, its recorded breaks, and their rate per 100 km a year. */
  points: { age: number; breaks: number; rate: number }[];
}

const [BAND, BANDS] = [10, 16];
/** A band with less exposure than this share of the whole is too noisy to draw. */
const LEAST_SHARE = 0.002;

/** The recorded break rate by age, for the commonest materials among the pipes now in service. */
export function ageCurves(forecast: Forecast): AgeCurve[] {
  const { pipes, coverage, asOf } = forecast;
  const { codes, labels } = pipes.material;
  const [breaks, kmYears] = [0, 1].map(() => new Float64Array((labels.length + 1) * BANDS));
  for (const year of yearsBefore(forecast, coverage, asOf)) {
    for (let pipe = 0; pipe < codes.length; pipe++) {
      const band = Math.max(0, Math.floor((middleOf(year) - pipes.installed[pipe]) / YEAR / BAND));
      if (!(band < BANDS)) continue;
      breaks[(codes[pipe] + 1) * BANDS + band] += year.counts[pipe];
      kmYears[(codes[pipe] + 1) * BANDS + band] += (year.exposure[pipe] * pipes.length[pipe]) / 1000;
    }
  }
  const least = LEAST_SHARE * sum(kmYears);
  const commonest = descendingOrder(
    sumBy(
      codes.map((code) => code + 1),
      labels.length + 1,
      pipes.length,
    ),
  );
  return Array.from(commonest, (group) => ({
    material: labels[group - 1] ?? t`Not known`,
    points: Array.from({ length: BANDS }, (_, band) => group * BANDS + band)
      .filter((cell) => kmYears[cell] > least)
      .map((cell) => ({
        age: ((cell % BANDS) + 0.5) * BAND,
        breaks: breaks[cell],
        rate: (100 * breaks[cell]) / kmYears[cell],
      })),
  }))
    .filter(({ points }) => points.length > 0)
    .slice(0, 6);
}

function scarcityNote({ model }: Forecast): string | undefined {
  const learned = t`It learned from only ${counted(model.breakCount, 'break')}`;
  if (model.breakCount < 50)
    return t`${learned}, so the ranking rests mostly on the general rule that old, narrow pipes that have broken before break again. Treat it as a first guess.`;
  if (model.breakCount < 300)
    return t`${learned}, so its effects are shrunk toward the usual ones. Trust the broad pattern, not the order of neighbouring ranks.`;
  return undefined;
}

/** What must be said beside any total: which breaks it leaves out, and how little it may know. */
export function forecastNotes(forecast: Forecast): string[] {
  const { removedShare, unplacedShare, coverage, asOf } = forecast;
  return [
    removedShare > 0 &&
      t`${percent(removedShare)} of past breaks were on pipes since removed or relaid. Totals cover only the pipes listed.`,
    unplacedShare >= 0.01 &&
      t`${percent(unplacedShare)} of past breaks could not be matched to a pipe, so totals run low by about as much.`,
    coverage.end < asOf &&
      t`The break records end on ${dateText(coverage.end)}. The time since is treated as unknown, not as free of breaks.`,
    scarcityNote(forecast),
  ].filter((note) => typeof note === 'string');
}
