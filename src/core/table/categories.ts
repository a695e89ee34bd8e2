import { gather, sumBy } from '../numeric/arrays';
import { asText, type Column } from './table';
import { keyOf, labelOf } from './text';

/** A code for each row into `labels`, or -1 where the value is missing. */
export interface Categories {
  codes: Int32Array;
  labels: string[];
}

export function noCategories(rowCount: number): Categories {
  return { codes: new Int32Array(rowCount).fill(-1), labels: [] };
}

/**
 * Folds together spellings that differ in case, padding or leading zeros, under the commonest. The order of
 * the labels depends on neither spelling nor row order. `rename` may give a label another name, or none.
 */
export function readCategories(column: Column, rename: (label: string) => string = (label) => label): Categories {
  const { codes, values } = asText(column);
  const counts = sumBy(codes, values.length);
  const spellings = values.map((value) => {
    const label = labelOf(value);
    return label && rename(label);
  });
  const keys = spellings.map(keyOf);
  const commonest = new Map<string, number>();
  keys.forEach((key, value) => {
    const leader = commonest.get(key);
    const leaderCount = leader === undefined ? 0 : counts[leader];
    if (key !== '' && counts[value] > leaderCount) commonest.set(key, value);
  });
  const sorted = [...commonest].sort(([a], [b]) => (a < b ? -1 : 1));
  const codeOf = new Map(sorted.map(([key], code) => [key, code]));
  const codeOfValue = Int32Array.from(keys, (key) => codeOf.get(key) ?? -1);
  return { codes: gather(codeOfValue, codes), labels: sorted.map(([, value]) => spellings[value]) };
}

export function takeCategories({ codes, labels }: Categories, rows: ArrayLike<number>): Categories {
  return { codes: gather(codes, rows), labels };
}

export function labelAt({ codes, labels }: Categories, row: number): string {
  return labels[codes[row]] ?? '';
}
