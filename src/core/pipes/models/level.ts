import { YEAR } from '../../calendar';
import { sum } from '../../numeric/arrays';
import type { Sample } from '../features/sampling';
import type { Period } from '../records/periods';

/** How the whole network's count runs against a model's, and how much it wanders. */
export interface Level {
  /** Multiplies the model's rates, so that its totals follow the recent years'. */
  factor: number;
  /** The relative variance of one year's total beyond chance: frost, drought, a change of pressure. */
  yearlyVariance: number;
  /** The relative variance of the factor itself. */
  factorVariance: number;
}

const HALF_LIFE = 6;
/** With few years on record, the yearlyVariance is drawn toward a standard deviation of 15%, as if seen for this many years. */
const [USUAL_SWING, USUAL_YEARS] = [0.15 ** 2, 3];

export function levelOf(sample: Sample, years: Period[], predicted: Float32Array): Level {
  const weighted = predicted.map((count, row) => count * sample.weights[row]);
  const totals = years
    .map((year, at) => {
      const [seen, expected] = [sample.counts, weighted].map((values) =>
        sum(values.subarray(sample.starts[at], sample.starts[at + 1])),
      );
      return { seen, expected, recency: 0.5 ** ((years[years.length - 1].end - year.end) / YEAR / HALF_LIFE) };
    })
    .filter(({ expected }) => expected > 0);
  const over = (value: (year: (typeof totals)[number]) => number) => sum(totals.map(value));
  const recentExpected = over(({ expected, recency }) => expected * recency);
  const factor = (over(({ seen, recency }) => seen * recency) + 1) / (recentExpected + 1);
  // By moments: what is left of the squared errors once Poisson chance is taken out.
  const excess =
    over(({ seen, expected }) => (seen - expected) ** 2 - expected) / over(({ expected }) => expected ** 2);
  const yearlyVariance =
    (Math.max(0, excess) * (totals.length - 1) + USUAL_SWING * USUAL_YEARS) / (totals.length - 1 + USUAL_YEARS);
  const factorVariance =
    over(({ expected, recency }) => recency ** 2 * (expected + yearlyVariance * expected ** 2)) / recentExpected ** 2;
  return { factor, yearlyVariance, factorVariance };
}

export interface Total {
  expected: number;
  /** The count should fall between these nine times in ten. */
  low: number;
  high: number;
}

/**
 * The interval for a group of pipes: a negative binomial whose variance has Poisson chance, each pipe's own
 * unknown frailty (`pipeVariance`), the years' swings and the factorVariance about the level.
 */
export function totalOf(
  expected: number,
  pipeVariance: number,
  { yearlyVariance, factorVariance }: Level,
  horizon: number,
): Total {
  if (!(expected > 0)) return { expected: 0, low: 0, high: 0 };
  const shape =
    expected ** 2 / (pipeVariance + expected ** 2 * (yearlyVariance / Math.max(1, horizon) + factorVariance));
  const odds = expected / (shape + expected);
  let logChance = shape * Math.log1p(-odds);
  let low = 0;
  for (let count = 0, below = 0; ; count++) {
    below += Math.exp(logChance);
    if (below < 0.05) low = count + 1;
    if (!(below < 0.95)) return { expected, low, high: count };
    logChance += Math.log(((shape + count) * odds) / (count + 1));
  }
}
