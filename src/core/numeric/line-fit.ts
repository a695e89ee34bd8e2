export interface LineFit {
  slope: number;
  intercept: number;
  /** Pearson's r. */
  correlation: number;
  count: number;
}

/**
 * A straight line by ordinary least squares, over the pairs in which both values are known. The sums of squares are
 * updated in one pass by Welford's method (1962).
 */
export function fitLine(x: ArrayLike<number>, y: ArrayLike<number>): LineFit {
  let count = 0;
  let meanX = 0;
  let meanY = 0;
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let at = 0; at < x.length; at++) {
    if (Number.isNaN(x[at] + y[at])) continue;
    const deltaX = x[at] - meanX;
    const deltaY = y[at] - meanY;
    count++;
    meanX += deltaX / count;
    meanY += deltaY / count;
    xx += deltaX * (x[at] - meanX);
    yy += deltaY * (y[at] - meanY);
    xy += deltaX * (y[at] - meanY);
  }
  return { slope: xy / xx, intercept: meanY - (xy / xx) * meanX, correlation: xy / Math.sqrt(xx * yy), count };
}
