import { unaccented } from './text';
import { type WordList, writtenWords } from './vocabulary';

/** No language shortens a month's name further. */
const SHORTEST_NAME = 3;
const NAMES = Array.from({ length: 12 }, (_, at) => writtenWords(`month${at + 1}` as WordList).map(unaccented));

/** Each name and each start of one. A start that two months share, as "jui" is, gives NaN. */
function monthsByName(): Map<string, number> {
  const months = new Map<string, number>();
  for (const [at, names] of NAMES.entries())
    for (const name of names)
      for (let length = SHORTEST_NAME; length < name.length; length++) {
        const start = name.slice(0, length);
        const isShared = months.has(start) && months.get(start) !== at + 1;
        months.set(start, isShared ? NaN : at + 1);
      }
  for (const [at, names] of NAMES.entries()) for (const name of names) months.set(name, at + 1);
  return months;
}

const MONTHS = monthsByName();

/** From 1 to 12, for a month's name or its abbreviation without accents; otherwise NaN. */
export function monthNamed(name: string): number {
  return MONTHS.get(name) ?? NaN;
}

/** From 1 to 12, for a cell that holds a month alone, such as "4", "Apr.", "Tháng 4" or "4月"; otherwise NaN. */
export function parseMonth(cell: string): number {
  const text = unaccented(cell).replace(/\.0*$/, '');
  const digits = /^\D*(\d\d?)\D*$/.exec(text)?.[1];
  const month = digits ? Number(digits) : monthNamed(text);
  return month >= 1 && month <= 12 ? month : NaN;
}
