import { areaUnder, asShares, heightAt, rankedTotals, rocCurve } from '../../learn/metrics';
import { descendingOrder, indicesWhere, sum, tabulate } from '../../numeric/arrays';

export interface Ranking {
  /** Breaks for each unit of length, on any scale: the order in which pipe would be inspected. */
  rate: Float64Array;
  /** Breaks for each pipe, on any scale. */
  expected: Float64Array;
}

export interface Metrics {
  /** The area under the ROC curve for whether each pipe broke. Long pipes break more, so it flatters any ranking. */
  auc: number;
  /** The share of breaks in the worst 1%, 5% and 10% of length. */
  top1: number;
  top5: number;
  top10: number;
  /** The area under the capture curve, also known as the cumulative gains curve. Chance gives 0.5. */
  area: number;
}

/** Curves are kept as heights at this many equal steps from 0 to 1, so that they can be averaged. */
export const CURVE_STEPS = 200;

export interface Curves {
  /** The share of breaks found, against the share of length inspected. */
  capture: Float64Array;
  /** The true positive rate, against the false positive rate. */
  roc: Float64Array;
  /** The share of the picked pipes that broke, against the share of all broken pipes found, which is the recall. */
  precision: Float64Array;
}

/** At each of the `CURVE_STEPS` shares of length inspected, how many pipes that is, and how many of them broke. */
export interface Inspection {
  pipes: Float64Array;
  broken: Float64Array;
}

/** A score from 0 to 1 for each pipe that broke. Each metric is a mean of these, which makes it cheap to resample. */
export type Credits = Record<'auc' | 'top5' | 'area', Float64Array>;

export interface Scored {
  metrics: Metrics;
  curves: Curves;
  inspection: Inspection;
  credits: Credits;
}

/** The stretch of a curve's x axis that a pipe takes up, together with the pipes that tie with it. */
interface Stretch {
  from: number;
  to: number;
}

/** `order` goes down the `scores`, and `x` has a point before the first group of ties and after each. */
function stretchesOf(pipes: Int32Array, scores: Float64Array, order: Int32Array, x: Float64Array): Stretch[] {
  const groupOf = new Int32Array(order.length);
  let group = 0;
  for (let place = 1; place < order.length; place++) {
    if (scores[order[place]] !== scores[order[place - 1]]) group++;
    groupOf[order[place]] = group;
  }
  return Array.from(pipes, (pipe) => ({ from: x[groupOf[pipe]], to: x[groupOf[pipe] + 1] }));
}

/** The share of the axis that is ranked below a stretch, with ties counting half. */
function shareBelow({ from, to }: Stretch): number {
  return 1 - (from + to) / 2;
}

/** How much of a stretch lies within the worst 5%. */
function shareInTop5({ from, to }: Stretch): number {
  return Math.min(1, Math.max(0, (0.05 - from) / (to - from)));
}

/**
 * Scores a ranking against each pipe's later count of breaks. The capture curve goes down the ranking by rate and adds
 * up length, since inspection and renewal are paid for by the metre. Pipes that tie make one straight step of a curve.
 */
export function scoreRanking({ rate, expected }: Ranking, length: Float64Array, observed: ArrayLike<number>): Scored {
  const byRate = descendingOrder(rate);
  const byExpected = descendingOrder(expected);
  const totalLength = sum(length);
  const againstLength = (amount: (pipe: number) => number) =>
    rankedTotals(rate, (pipe) => length[pipe] / totalLength, amount, byRate);
  const broke = (pipe: number) => Number(observed[pipe] > 0);
  const capture = asShares(againstLength((pipe) => observed[pipe]));
  const roc = rocCurve(expected, observed, byExpected);
  const picked = rankedTotals(expected, broke, () => 1, byExpected);
  const pipesInspected = againstLength(() => 1);
  const brokenInspected = againstLength(broke);
  const brokenPipes = indicesWhere(length.length, (pipe) => observed[pipe] > 0);
  const onCapture = stretchesOf(brokenPipes, rate, byRate, capture.x);
  const onRoc = stretchesOf(brokenPipes, expected, byExpected, roc.x);
  const sampled = (at: (share: number) => number) =>
    tabulate(Float64Array, CURVE_STEPS + 1, (step) => at(step / CURVE_STEPS));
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
      auc: Float64Array.from(onRoc, shareBelow),
      area: Float64Array.from(onCapture, shareBelow),
      top5: Float64Array.from(onCapture, shareInTop5),
    },
  };
}
