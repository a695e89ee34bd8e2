import { areaUnder, asShares, heightAt, rankedTotals, rocCurve } from '../../learn/metrics';
import { descendingOrder, indicesWhere, sum, tabulate } from '../../numeric/arrays';

export interface Ranking {
  /** Breaks for each unit of length, on any scale: the order in which pipe would be inspected. */
  rate: Float64Array;
  /** Breaks for each pipe, on any scale. */
  expected: Float64Array;
}

export interface Metrics {
  /** Pipe by pipe. Long pipes break more, so this flatters. */
  auc: number;
  /** The share of breaks in the worst 1%, 5% and 10% of length. */
  top1: number;
  top5: number;
  top10: number;
  /** Under the whole capture curve; chance gives 0.5. */
  area: number;
}

/** Curves are kept as heights at this many equal steps from 0 to 1, so that they can be averaged. */
export const STEPS = 200;

export interface Curves {
  /** By share of length: the share of breaks. */
  capture: Float64Array;
  /** By false positive rate: the true positive rate. */
  roc: Float64Array;
  /** By share of the broken pipes found: the share of those picked that broke. */
  precision: Float64Array;
}

/** By share of length inspected: how many pipes that is, and how many of them broke. */
export interface Inspection {
  pipes: Float64Array;
  broken: Float64Array;
}

/** For each pipe that broke, what it adds to three of the metrics, which makes resampling them cheap. */
export type Credits = Record<'auc' | 'top5' | 'area', Float64Array>;

export interface Scored {
  metrics: Metrics;
  curves: Curves;
  inspection: Inspection;
  credits: Credits;
}

/** For each pipe, the shares of an amount that lie before and through its tied group, going down the ranking. */
function stepsOf(scores: Float64Array, order: Int32Array, shares: Float64Array): (pipe: number) => [number, number] {
  const step = new Int32Array(order.length);
  for (let place = 1; place < order.length; place++)
    step[order[place]] = step[order[place - 1]] + Number(scores[order[place]] !== scores[order[place - 1]]);
  return (pipe) => [shares[step[pipe]], shares[step[pipe] + 1]];
}

/** Scores a ranking against each pipe's later count of breaks. */
export function scoreRanking({ rate, expected }: Ranking, length: Float64Array, observed: ArrayLike<number>): Scored {
  const [byRate, byExpected] = [rate, expected].map(descendingOrder);
  const totalLength = sum(length);
  const byLength = (up: (pipe: number) => number) =>
    rankedTotals(rate, (pipe) => length[pipe] / totalLength, up, byRate);
  const broke = (pipe: number) => Number(observed[pipe] > 0);
  const capture = asShares(byLength((pipe) => observed[pipe]));
  const roc = rocCurve(expected, observed, byExpected);
  const picked = rankedTotals(expected, broke, () => 1, byExpected);
  const brokenPipes = indicesWhere(length.length, (pipe) => observed[pipe] > 0);
  const sampled = (at: (share: number) => number) => tabulate(Float64Array, STEPS + 1, (step) => at(step / STEPS));
  const [pipesInspected, brokenInspected] = [byLength(() => 1), byLength(broke)];
  const [lengthStep, rocStep] = [stepsOf(rate, byRate, capture.x), stepsOf(expected, byExpected, roc.x)];
  const credit = (step: typeof rocStep, of: (before: number, through: number) => number) =>
    Float64Array.from(brokenPipes, (pipe) => of(...step(pipe)));
  return {
    metrics: {
      auc: areaUnder(roc),
      top1: heightAt(capture, 0.01),
      top5: heightAt(capture, 0.05),
      top10: heightAt(capture, 0.1),
      area: areaUnder(capture),
    },
    curves: {
      capture: sampled((share) => heightAt(capture, share)),
      roc: sampled((share) => heightAt(roc, share)),
      precision: sampled((share) => {
        const found = Math.max(1, Math.round(share * brokenPipes.length));
        return found / heightAt(picked, found);
      }),
    },
    inspection: {
      pipes: sampled((share) => heightAt(pipesInspected, share)),
      broken: sampled((share) => heightAt(brokenInspected, share)),
    },
    credits: {
      auc: credit(rocStep, (before, through) => 1 - (before + through) / 2),
      area: credit(lengthStep, (before, through) => 1 - (before + through) / 2),
      top5: credit(lengthStep, (before, through) => Math.min(1, Math.max(0, (0.05 - before) / (through - before)))),
    },
  };
}
