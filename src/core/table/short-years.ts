// Gives two-digit years their century. A pivot is the first two digits that mean 19xx; today's date plays no part.

// All were chosen by judgement.
/** For a column that does not reach far back, such as a logger's. */
export const USUAL_PIVOT = 40;
/** For a column that does, such as a pipe register's. It is also Excel's. */
const REGISTER_PIVOT = 30;
/** A column reaches far back if it has a year before this. */
const FAR_BACK = 1980;
/** Lower digits are always of this century, since far more pipes in use date from then than from 100 years before. */
const LOWEST_PIVOT = 26;
/** A register that has two years from REGISTER_PIVOT up to these digits may well go back to the 1920s too. */
const MID_CENTURY = 50;

export function fullYear(digits: number, pivot = USUAL_PIVOT): number {
  return digits + (digits < pivot ? 2000 : 1900);
}

/** The pivot that suits a column, from the two-digit years and the four-digit years that it holds. */
export function pivotOf(shortYears: readonly number[], fullYears: readonly number[]): number {
  const digits = [...new Set(shortYears)].sort((a, b) => a - b);
  const years = [...digits.map((short) => fullYear(short)), ...fullYears];
  if (years.every((year) => year >= FAR_BACK)) return USUAL_PIVOT;
  if (digits.filter((short) => short >= REGISTER_PIVOT && short < MID_CENTURY).length < 2) return REGISTER_PIVOT;

  // The newest pipes and the oldest meet in the twenties, and the widest gap there parts them.
  const gapAt = (pivot: number) => {
    const oldest = digits.find((short) => short >= pivot) ?? pivot;
    const newest = digits.findLast((short) => short < pivot) ?? 0;
    return oldest - newest;
  };
  let best = REGISTER_PIVOT;
  for (let pivot = REGISTER_PIVOT - 1; pivot >= LOWEST_PIVOT; pivot--) if (gapAt(pivot) > gapAt(best)) best = pivot;
  return best;
}

/** No day, week or minute is above this, so a column of small numbers that passes it may be of years. */
const LARGEST_CLOCK_PART = 60;

/** Whether filled cells could be years written as bare digits, such as 55 and 07, and are no count of rows. */
export function areShortYears(cells: readonly string[]): boolean {
  if (!cells.every((cell) => /^\d\d?$/.test(cell))) return false;
  const numbers = cells.map(Number);
  const countsFromOne = numbers[0] <= 1 && numbers.every((number, at) => at === 0 || number >= numbers[at - 1]);
  return !countsFromOne && numbers.some((number) => number > LARGEST_CLOCK_PART);
}
