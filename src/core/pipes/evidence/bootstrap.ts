import { quantiles } from '../../numeric/arrays';
import { Random } from '../../numeric/random';
import type { Credits } from './scoring';

export type Interval = [low: number, high: number];

/** The pipes that broke in one back-test. */
export interface BrokenPipes {
  /** A number for each that is the same in every back-test. */
  keys: Int32Array;
  /** How many times each broke. */
  counts: Float64Array;
}

/** Chosen by judgement: it leaves 25 draws beyond each end of a 90% interval. */
const DRAWS = 500;

/**
 * The Poisson bootstrap (Hanley and MacGibbon 2006): in each draw, every pipe that broke has a Poisson(1) weight. The
 * far more numerous others add next to no variance, so they are not resampled. A pipe keeps its weight across
 * back-tests and models, so that draws of a difference between two models are paired.
 *
 * @returns A function from one model's credits in each back-test to the draws of a metric's mean over the back-tests.
 */
export function poissonBootstrap(
  tests: BrokenPipes[],
  seed: number,
): (credits: Credits[], metric: keyof Credits) => Float64Array {
  const weights = tests.map(({ keys }) =>
    Array.from(keys, (key) => {
      const random = new Random(seed, key);
      return new Uint8Array(DRAWS).map(() => random.poisson(1));
    }),
  );
  return (credits, metric) => {
    const means = new Float64Array(DRAWS);
    tests.forEach(({ counts }, test) => {
      const earned = new Float64Array(DRAWS);
      const possible = new Float64Array(DRAWS);
      weights[test].forEach((drawn, pipe) => {
        // AUC counts pipes, while the other metrics count breaks.
        const count = metric === 'auc' ? 1 : counts[pipe];
        const credit = credits[test][metric][pipe];
        for (let draw = 0; draw < DRAWS; draw++) {
          earned[draw] += drawn[draw] * count * credit;
          possible[draw] += drawn[draw] * count;
        }
      });
      for (let draw = 0; draw < DRAWS; draw++) means[draw] += earned[draw] / possible[draw] / tests.length;
    });
    return means;
  };
}

/** The percentile interval: the middle 90% of the draws. */
export function intervalOf(draws: Float64Array): Interval {
  return quantiles(draws, [0.05, 0.95]) as Interval;
}
