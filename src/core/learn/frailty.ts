// The search is in the log of the shape. These are its ever narrower steps, and the most steps that it moves at once.
// Both are chosen by judgement.
const SEARCH_STEPS = [1.5, 0.7, 0.3];
const LONGEST_MOVE = 1.5;

/**
 * The shape a of a gamma frailty with mean 1, by negative-binomial marginal likelihood, from each unit's count and
 * expected count. A unit's frailty is then (a + count) / (a + expected). A log-normal prior about 1 keeps the
 * estimate sane when there are few events.
 */
export function frailtyShape(counts: ArrayLike<number>, expected: ArrayLike<number>): number {
  const logPosterior = (logShape: number) => {
    const shape = Math.exp(logShape);
    let total = -(logShape ** 2) / 2;
    for (let unit = 0; unit < counts.length; unit++) {
      total -= (shape + counts[unit]) * Math.log1p(expected[unit] / shape);
      for (let event = 1; event < counts[unit]; event++) total += Math.log1p(event / shape);
    }
    return total;
  };
  // Each round fits a parabola through three points and moves to its peak, or uphill if it has none.
  let centre = 0;
  for (const step of SEARCH_STEPS) {
    const below = logPosterior(centre - step);
    const at = logPosterior(centre);
    const above = logPosterior(centre + step);
    const concavity = 2 * at - below - above;
    const move = concavity > 0 ? (above - below) / (2 * concavity) : Math.sign(above - below) * LONGEST_MOVE;
    centre += step * Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, move));
  }
  return Math.exp(centre);
}
