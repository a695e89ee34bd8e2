import { extent } from '../numeric/arrays';
import type { Columns } from './examples';

export interface Scale {
  centre: number;
  spread: number;
}

/** Maps the column's range to [-1, 1]. */
export function rangeScale(column: Float32Array): Scale {
  const [low, high] = extent(column);
  return low <= high ? { centre: (low + high) / 2, spread: (high - low) / 2 || 1 } : { centre: 0, spread: 1 };
}

/** Centres and scales each column. A missing value becomes 0, which is the centre. */
export function applyScales(columns: Columns, scales: Scale[]): Columns {
  return columns.map((column, input) => {
    const { centre, spread } = scales[input];
    const scaled = new Float32Array(column.length);
    for (let row = 0; row < column.length; row++) scaled[row] = (column[row] - centre) / spread || 0;
    return scaled;
  });
}

/** A spread below this share of the mean is only float32's rounding, so the column counts as constant. */
const LEAST_RELATIVE_SPREAD = 1e-6;

/** Maps the column to mean 0 and standard deviation 1, ignoring NaN, by Welford's one-pass method (1962). */
export function standardScale(column: ArrayLike<number>): Scale {
  let count = 0;
  let centre = 0;
  let squares = 0;
  for (let row = 0; row < column.length; row++) {
    if (Number.isNaN(column[row])) continue;
    const shift = column[row] - centre;
    count++;
    centre += shift / count;
    squares += shift * (column[row] - centre);
  }
  const spread = Math.sqrt(squares / count);
  return { centre, spread: spread > LEAST_RELATIVE_SPREAD * Math.abs(centre) ? spread : 1 };
}
