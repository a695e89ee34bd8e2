import { countBelow, descendingOrder } from '../numeric/arrays';
import type { Message } from '../wording/message';
import { msg } from '../wording/message';

/** Running totals going down a ranking from (0, 0), one point for each distinct score. */
export interface Curve {
  x: Float64Array;
  y: Float64Array;
}

export interface Confusion {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

/** Accumulates two amounts from the highest score down. Tied scores form one straight step. */
export function rankedTotals(
  scores: ArrayLike<number>,
  across: (row: number) => number,
  up: (row: number) => number,
  order = descendingOrder(scores),
): Curve {
  const x = new Float64Array(order.length + 1);
  const y = new Float64Array(order.length + 1);
  let point = 0;
  for (let place = 0; place < order.length; place++) {
    const row = order[place];
    if (place === 0 || scores[row] !== scores[order[place - 1]]) {
      point++;
      x[point] = x[point - 1];
      y[point] = y[point - 1];
    }
    x[point] += across(row);
    y[point] += up(row);
  }
  return { x: x.subarray(0, point + 1), y: y.subarray(0, point + 1) };
}

/** Scales the curve to end at (1, 1). */
export function asShares({ x, y }: Curve): Curve {
  const width = x[x.length - 1];
  const height = y[y.length - 1];
  return { x: x.map((value) => value / width), y: y.map((value) => value / height) };
}

/** The area under a curve, by the trapezium rule. */
export function areaUnder({ x, y }: Curve): number {
  let area = 0;
  for (let point = 1; point < x.length; point++) area += ((x[point] - x[point - 1]) * (y[point] + y[point - 1])) / 2;
  return area;
}

/** The curve's y at a given x, by linear interpolation. */
export function heightAt({ x, y }: Curve, at: number): number {
  const after = Math.min(Math.max(1, countBelow(x, at)), x.length - 1);
  const share = (at - x[after - 1]) / (x[after] - x[after - 1]) || 0;
  return y[after - 1] + share * (y[after] - y[after - 1]);
}

/** Drawn points are at least this far apart, which is a pixel or two on a chart. */
const DRAWN_STEP = 0.004;

/** Keeps enough points of a curve of shares to draw it. */
export function thinned({ x, y }: Curve, step = DRAWN_STEP): Curve {
  const kept = [0];
  for (let point = 1; point < x.length; point++) {
    const last = kept[kept.length - 1];
    if (point === x.length - 1 || Math.abs(x[point] - x[last]) + Math.abs(y[point] - y[last]) >= step) kept.push(point);
  }
  return { x: Float64Array.from(kept, (point) => x[point]), y: Float64Array.from(kept, (point) => y[point]) };
}

/** The ROC curve: the true positive rate (y) against the false positive rate (x). An outcome above zero is a positive. */
export function rocCurve(scores: ArrayLike<number>, outcomes: ArrayLike<number>, order?: Int32Array): Curve {
  return asShares(
    rankedTotals(
      scores,
      (row) => Number(!(outcomes[row] > 0)),
      (row) => Number(outcomes[row] > 0),
      order,
    ),
  );
}

export function confusionAt(scores: ArrayLike<number>, outcomes: ArrayLike<number>, threshold: number): Confusion {
  const confusion = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (let row = 0; row < scores.length; row++) {
    if (scores[row] >= threshold) confusion[outcomes[row] > 0 ? 'tp' : 'fp']++;
    else confusion[outcomes[row] > 0 ? 'fn' : 'tn']++;
  }
  return confusion;
}

/** The words for an AUC in the pipe-break paper (Phạm, Hồ and Nguyễn 2020). */
export function aucBand(auc: number): Message {
  if (auc > 0.9) return msg`very good`;
  if (auc > 0.8) return msg`good`;
  if (auc > 0.7) return msg`fair`;
  return auc > 0.6 ? msg`poor` : msg`unusable`;
}
