import { countBelow } from '../../numeric/arrays';

const MOST_STEPS = 300_000;

/**
 * Gives each item a year, or -1, so that the sum of value times the year's `worth` is greatest within each year's
 * `room`. The items must come best value for weight first, and the worths must not rise. It is branch and bound: the
 * first descent is the greedy answer, and the search is exact unless it runs out of steps.
 */
export function schedule(items: { value: number; weight: number }[], room: number[], worth: number[]): Int8Array {
  const [count, years] = [items.length, room.length];
  const [weights, values] = [new Float64Array(count + 1), new Float64Array(count + 1)];
  items.forEach(({ value, weight }, at) => {
    weights[at + 1] = weights[at] + weight;
    values[at + 1] = values[at] + value;
  });
  const left = [...room];
  /** What the items from `first` on could add if they could be cut. */
  const bound = (first: number) => {
    let [reach, total] = [weights[first], 0];
    for (let year = 0; year < years; year++) {
      reach += left[year];
      const whole = Math.max(first, countBelow(weights, reach) - 1);
      const part = whole < count ? ((reach - weights[whole]) * items[whole].value) / items[whole].weight : 0;
      total += (worth[year] - (worth[year + 1] ?? 0)) * (values[whole] - values[first] + part);
    }
    return total;
  };
  // A choice of `years` leaves the item out; -1 is an item not yet tried. Each depth remembers what it had, so nothing drifts.
  const choice = new Int8Array(count).fill(-1);
  const [gained, roomBefore] = [new Float64Array(count + 1), new Float64Array(count)];
  let best = { value: -1, choice };
  for (let at = 0, steps = 0; at >= 0 && steps < MOST_STEPS + count; steps++) {
    if (at === count) {
      if (gained[at] > best.value) best = { value: gained[at], choice: choice.slice() };
      at--;
      continue;
    }
    if (choice[at] >= 0 && choice[at] < years) left[choice[at]] = roomBefore[at];
    let year = choice[at] + 1;
    while (year < years && items[at].weight > left[year]) year++;
    if (year > years || (best.value >= 0 && gained[at] + bound(at) <= best.value * (1 + 1e-6))) {
      choice[at--] = -1;
      continue;
    }
    choice[at] = year;
    gained[at + 1] = gained[at] + items[at].value * (worth[year] ?? 0);
    if (year < years) {
      roomBefore[at] = left[year];
      left[year] -= items[at].weight;
    }
    at++;
  }
  return best.choice.map((year) => (year < years ? year : -1));
}
