import { YEAR } from '../../calendar';
import { descendingOrder, sum, sumBy } from '../../numeric/arrays';
import { t } from '../../wording/translate';
import type { Forecast } from '../forecast';
import { middleOf, yearsBefore } from '../records/periods';
import { factorLabel } from './reasons';

/** A factor that moves rates by less than this has no effect but rounding error. */
const LEAST_MULTIPLIER = 1.0001;

/**
 * How far each factor typically moves a rate, up or down, as a multiplier; strongest first. It is the exponential of
 * the length-weighted standard deviation of the factor's effect on the log rate.
 */
export function importance({ factors, effects, pipes }: Forecast): { label: string; multiplier: number }[] {
  const totalLength = sum(pipes.length);
  return factors
    .map((factor, at) => {
      const squares = pipes.length.reduce((total, metres, pipe) => total + metres * effects[at][pipe] ** 2, 0);
      return { label: factorLabel(factor), multiplier: Math.exp(Math.sqrt(squares / totalLength)) };
    })
    .filter(({ multiplier }) => multiplier > LEAST_MULTIPLIER)
    .sort((a, b) => b.multiplier - a.multiplier);
}

export interface AgeCurve {
  material: string;
  /** The middle of each ten-year band of age, its recorded breaks, and their rate per 100 km a year. */
  points: { age: number; breaks: number; rate: number }[];
}

/** Ages are grouped by decade, up to 160 years. An older one is taken to be a slip in the date. */
const BAND_YEARS = 10;
const BANDS = 16;
/** A band with less than this share of all km-years is too noisy to draw. Chosen by judgement. */
const LEAST_SHARE = 0.002;
/** More curves than this would crowd one chart. */
const MOST_CURVES = 6;

/** The recorded break rate by age, for the commonest materials among the pipes now in service. */
export function ageCurves(forecast: Forecast): AgeCurve[] {
  const { pipes, coverage, asOf } = forecast;
  const { codes, labels } = pipes.material;
  // Group 0 is the pipes of unknown material. The totals have a cell for each group and band.
  const groupOf = codes.map((code) => code + 1);
  const groupCount = labels.length + 1;
  const breaks = new Float64Array(groupCount * BANDS);
  const kmYears = new Float64Array(groupCount * BANDS);
  for (const year of yearsBefore(forecast, coverage, asOf)) {
    for (let pipe = 0; pipe < codes.length; pipe++) {
      const band = Math.max(0, Math.floor((middleOf(year) - pipes.installed[pipe]) / YEAR / BAND_YEARS));
      if (Number.isNaN(band) || band >= BANDS) continue;
      const cell = groupOf[pipe] * BANDS + band;
      breaks[cell] += year.counts[pipe];
      kmYears[cell] += (year.exposure[pipe] * pipes.length[pipe]) / 1000;
    }
  }
  const leastKmYears = LEAST_SHARE * sum(kmYears);
  const curveOf = (group: number): AgeCurve => {
    const points: AgeCurve['points'] = [];
    for (let band = 0; band < BANDS; band++) {
      const cell = group * BANDS + band;
      if (kmYears[cell] > leastKmYears)
        points.push({
          age: (band + 0.5) * BAND_YEARS,
          breaks: breaks[cell],
          rate: (100 * breaks[cell]) / kmYears[cell],
        });
    }
    return { material: labels[group - 1] ?? t`Not known`, points };
  };
  const commonest = descendingOrder(sumBy(groupOf, groupCount, pipes.length));
  return Array.from(commonest, curveOf)
    .filter(({ points }) => points.length > 0)
    .slice(0, MOST_CURVES);
}
