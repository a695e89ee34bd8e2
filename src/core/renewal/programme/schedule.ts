import { countBelow } from '../../numeric/arrays';

interface Item {
  value: number;
  weight: number;
}

/** The search stops after this many steps beyond its first descent, so that a plan comes promptly. Chosen by judgement. */
const MOST_STEPS = 300_000;
/** A branch must promise this share more than the best plan so far, so that ties and rounding are not explored. */
const LEAST_GAIN = 1e-6;
const UNTRIED = -1;

/**
 * Gives the function that bounds what the items from `first` on could add, with `roomLeft` in each year. It is the
 * linear relaxation: the years are filled in order with the best items, and one that does not fit is cut.
 */
function upperBound(items: Item[], worth: number[]): (first: number, roomLeft: number[]) => number {
  const weightBefore = new Float64Array(items.length + 1);
  const valueBefore = new Float64Array(items.length + 1);
  items.forEach(({ value, weight }, at) => {
    weightBefore[at + 1] = weightBefore[at] + weight;
    valueBefore[at + 1] = valueBefore[at] + value;
  });
  return (first, roomLeft) => {
    let filled = weightBefore[first];
    let total = 0;
    for (let year = 0; year < roomLeft.length; year++) {
      filled += roomLeft[year];
      const cut = Math.max(first, countBelow(weightBefore, filled) - 1);
      const cutValue = cut < items.length ? ((filled - weightBefore[cut]) * items[cut].value) / items[cut].weight : 0;
      const valueSoFar = valueBefore[cut] - valueBefore[first] + cutValue;
      // All that is built by this year gains the difference between this year's worth and the next's.
      total += (worth[year] - (worth[year + 1] ?? 0)) * valueSoFar;
    }
    return total;
  };
}

/**
 * Gives each item a year, or -1, so that the sum of each value times its year's worth is greatest. This is a multiple
 * knapsack problem, solved by depth-first branch and bound (Land and Doig 1960). The first descent is the greedy
 * answer, and the search is exact unless it runs out of steps.
 *
 * @param items These must come best value for weight first.
 * @param room The weight that each year can take.
 * @param worth What a unit of value is worth if built in each year. It must not rise from year to year.
 */
export function schedule(items: Item[], room: number[], worth: number[]): Int8Array {
  const count = items.length;
  const years = room.length;
  const bound = upperBound(items, worth);
  const roomLeft = [...room];
  // Each item tries the years in turn, and last of all the choice `years`, which leaves it out.
  const choice = new Int8Array(count).fill(UNTRIED);
  // Backtracking restores these saved values instead of subtracting, so that rounding errors cannot build up.
  const gainedBefore = new Float64Array(count + 1);
  const roomBefore = new Float64Array(count);
  let best = { value: -1, choice };
  let at = 0;
  for (let steps = 0; at >= 0 && steps < MOST_STEPS + count; steps++) {
    if (at === count) {
      if (gainedBefore[at] > best.value) best = { value: gainedBefore[at], choice: choice.slice() };
      at--;
      continue;
    }
    if (choice[at] !== UNTRIED && choice[at] < years) roomLeft[choice[at]] = roomBefore[at];
    let year = choice[at] + 1;
    while (year < years && items[at].weight > roomLeft[year]) year++;
    const isExhausted = year > years;
    const hasPlan = best.value >= 0;
    if (isExhausted || (hasPlan && gainedBefore[at] + bound(at, roomLeft) <= best.value * (1 + LEAST_GAIN))) {
      choice[at] = UNTRIED;
      at--;
      continue;
    }
    choice[at] = year;
    gainedBefore[at + 1] = gainedBefore[at] + items[at].value * (worth[year] ?? 0);
    if (year < years) {
      roomBefore[at] = roomLeft[year];
      roomLeft[year] -= items[at].weight;
    }
    at++;
  }
  return best.choice.map((year) => (year < years ? year : -1));
}
