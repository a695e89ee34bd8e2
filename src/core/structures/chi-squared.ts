/** The 99.9% point of the standard normal distribution. */
const NORMAL_LIMIT = 3.09;

/**
 * The 99.9% point of the chi-squared distribution, by Wilson and Hilferty's (1931) cube-root approximation.
 *
 * @example chiSquaredLimit(5) // 20.75, where the exact value is 20.52
 */
export function chiSquaredLimit(freedom: number): number {
  const variance = 2 / (9 * freedom);
  return freedom * (1 - variance + NORMAL_LIMIT * Math.sqrt(variance)) ** 3;
}
