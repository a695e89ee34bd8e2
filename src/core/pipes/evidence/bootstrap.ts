import { quantiles } from '../../numeric/arrays';
import { Random } from '../../numeric/random';
import type { Credits } from './scoring';

export type Interval = [low: number, high: number];

/** One back-test's broken pipes: a number that follows each from test to test, and its count of breaks. */
export interface BrokenPipes {
  keys: Int32Array;
  counts: Float64Array;
}

const DRAWS = 500;

/**
 * Resamples the pipes that broke, by Poisson weights; the far more numerous others add next to no variance. A pipe
 * keeps its weight across back-tests and models, so that draws of a difference between two models are paired.
 */
export function resampler(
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
      const [earned, possible] = [new Float64Array(DRAWS), new Float64Array(DRAWS)];
      weights[test].forEach((drawn, pipe) => {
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

/** The middle 90% of the draws. */
export function intervalOf(draws: Float64Array): Interval {
  return quantiles(draws, [0.05, 0.95]) as Interval;
}
