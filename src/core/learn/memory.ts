import type { Columns } from './examples';

/**
 * A short-term memory at a network's input.
 * - delay: the last `depth` values before the present one.
 * - feedback: y(t) = (1 - mu) y(t-1) + mu x(t).
 * - gamma: x_k(t) = (1 - mu) x_k(t-1) + mu x_(k-1)(t-1), reaching back about depth / mu steps (de Vries and Principe 1992).
 */
export interface Memory {
  kind: 'delay' | 'feedback' | 'gamma';
  depth: number;
  mu: number;
}

/** The signal and each tap after it, with their exact derivatives with respect to mu. The memory starts empty. */
export function memoryTaps({ kind, depth, mu }: Memory, signal: Float32Array): { taps: Columns; slopes: Columns } {
  const taps = [signal];
  const slopes = [new Float32Array(signal.length)];
  const lag = kind === 'feedback' ? 0 : 1;
  for (let k = 1; k <= depth; k++) {
    const source = taps[k - 1];
    const sourceSlope = slopes[k - 1];
    const tap = new Float32Array(signal.length);
    const slope = new Float32Array(signal.length);
    if (kind === 'delay') tap.set(source.subarray(0, -1), 1);
    else {
      let value = 0;
      let derivative = 0;
      for (let t = lag; t < signal.length; t++) {
        derivative = (1 - mu) * derivative + mu * sourceSlope[t - lag] + source[t - lag] - value;
        value += mu * (source[t - lag] - value);
        tap[t] = value;
        slope[t] = derivative;
      }
    }
    taps.push(tap);
    slopes.push(slope);
  }
  return { taps, slopes };
}
