// Whether two columns that could have one role say different things, or the same thing in two ways.

import { DAY, yearOf } from '../../calendar';
import { METRES } from '../../lengths';
import { gather, indices, tabulate } from '../../numeric/arrays';
import { readCategories } from '../../table/categories';
import { TableReader } from '../../table/reader';
import { type Column, cellText, textColumn } from '../../table/table';
import { isKnownMaterial, materialNamer } from './materials';

// The thresholds in this file were all chosen by judgement.

/** How many rows are compared, from all over the table. */
const SAMPLED_ROWS = 500;
/** Two columns disagree if they differ in more than this share of rows. Fewer may be slips. */
const MOST_DIFFERING_SHARE = 0.2;
/** Sizes within this log ratio are the same, as a nominal 100 mm and an outside 110 mm are. */
const SIZE_TOLERANCE = 0.15;
const UNIT_RATIOS = Object.values(METRES).flatMap((from) => Object.values(METRES).map((to) => from / to));

/** Gives the rows in which the second column has a value, and the first has another or none. */
export type Comparison = (reader: TableReader, first: Column, second: Column) => Int32Array;

export function datesApart(days: number): Comparison {
  return (reader, firstColumn, secondColumn) => {
    const first = reader.dates(firstColumn);
    const second = reader.dates(secondColumn);
    const agree = (row: number) => {
      const isClose = Math.abs(first.times[row] - second.times[row]) <= days * DAY;
      const hasBareYear = first.yearOnly[row] || second.yearOnly[row];
      return isClose || (hasBareYear && yearOf(first.times[row]) === yearOf(second.times[row]));
    };
    return indices(first.times.length).filter((row) => !Number.isNaN(second.times[row]) && !agree(row));
  };
}

/** The columns may be in different units, so they are compared in whichever pair of units brings them closest. */
export const differentSizes: Comparison = (reader, firstColumn, secondColumn) => {
  const first = reader.numbers(firstColumn).values;
  const second = reader.numbers(secondColumn).values;
  const filled = indices(second.length).filter((row) => second[row] > 0);
  const differingAt = (ratio: number) =>
    filled.filter((row) => !(Math.abs(Math.log((ratio * first[row]) / second[row])) <= SIZE_TOLERANCE));
  return UNIT_RATIOS.map(differingAt).reduce((fewest, rows) => (rows.length < fewest.length ? rows : fewest));
};

/** For each code of `from`, the code of `to` that it goes with most often. */
function usualPartners(from: Int32Array, to: Int32Array): Map<number, number> {
  const counts = new Map<string, number>();
  const partners = new Map<number, number>();
  from.forEach((code, row) => {
    if (to[row] < 0) return;
    const pair = `${code} ${to[row]}`;
    const count = (counts.get(pair) ?? 0) + 1;
    counts.set(pair, count);
    if (count > (counts.get(`${code} ${partners.get(code)}`) ?? 0)) partners.set(code, to[row]);
  });
  return partners;
}

/** A code and its description agree, since each value of one goes with one value of the other. */
export const differentLabels: Comparison = (_reader, firstColumn, secondColumn) => {
  const first = readCategories(firstColumn).codes;
  const second = readCategories(secondColumn).codes;
  const forward = usualPartners(first, second);
  const backward = usualPartners(second, first);
  const agree = (row: number) => forward.get(first[row]) === second[row] && backward.get(second[row]) === first[row];
  return indices(second.length).filter((row) => second[row] >= 0 && !agree(row));
};

/** Where both spellings are known, the materials themselves are compared. */
export const differentMaterials: Comparison = (reader, first, second) => {
  const nameOf = materialNamer();
  const unpaired = new Set(differentLabels(reader, first, second));
  return indices(reader.table.rowCount).filter((row) => {
    const names = [first, second].map((column) => nameOf(cellText(column, row)));
    return names.every(isKnownMaterial) ? names[0] !== names[1] : unpaired.has(row);
  });
};

function takeRows(column: Column, rows: Int32Array): Column {
  if (column.kind === 'number') return { ...column, values: gather(column.values, rows) };
  return textColumn(column.name, rows.length, (at) => cellText(column, rows[at]));
}

/** A row that shows how two columns disagree; nothing if they mostly agree. */
export function disagreeingRow(
  { table, mapping }: TableReader,
  first: Column,
  second: Column,
  compare: Comparison,
): number | undefined {
  const rowCount = Math.min(SAMPLED_ROWS, table.rowCount);
  const rows = tabulate(Int32Array, rowCount, (at) => Math.floor((at * table.rowCount) / rowCount));
  const columns = [takeRows(first, rows), takeRows(second, rows)];
  // A reader of its own, so that nothing is said about a column that may not be used.
  const sample = new TableReader({ ...table, rowCount, columns, lines: gather(table.lines, rows) }, mapping);
  const differing = compare(sample, columns[0], columns[1]);
  return differing.length > MOST_DIFFERING_SHARE * rowCount ? rows[differing[0]] : undefined;
}
