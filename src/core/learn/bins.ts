import { sortedQuantiles, systematicSample } from '../numeric/arrays';

/** The most bins that an input is divided into for boosting. Chosen by judgement; `fillBins` needs a power of two. */
export const MOST_BINS = 32;

/** The upper edge of each bin but the last, at quantiles of a sample of the column. */
export function binEdges(column: Float32Array, edgeRows: number): Float32Array {
  const sample = systematicSample(column, edgeRows)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const distinct = sample.filter((value, at) => value !== sample[at - 1]);
  if (distinct.length < MOST_BINS) return distinct;
  const shares = Array.from({ length: MOST_BINS - 1 }, (_, bin) => (bin + 1) / MOST_BINS);
  // Ties, such as the many zeros of a count, use up quantiles; the distinct values then spread the bins better.
  const edges = new Set(sortedQuantiles(sample, shares));
  return Float32Array.from(edges.size >= MOST_BINS / 2 ? edges : sortedQuantiles(distinct, shares));
}

/** Writes each value's bin to every `width`th byte. Missing values fall in the first bin. */
export function fillBins(bins: Uint8Array, width: number, column: Float32Array, edges: Float32Array): void {
  const tops = new Float32Array(MOST_BINS).fill(Infinity);
  tops.set(edges);
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    let bin = 0;
    // A binary search with a bit mask in place of a branch, which the processor could not predict.
    for (let half = MOST_BINS >> 1; half > 0; half >>= 1) {
      const allOnesIfAbove = -+(tops[bin + half - 1] < value);
      bin += half & allOnesIfAbove;
    }
    bins[row * width] = bin;
  }
}
