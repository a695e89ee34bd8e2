// Whether a column's content could be what its name suggests.

import { yearOf } from '../calendar';
import { isYear, numberTime, parseDate, scaleOf, timeUnder } from './dates';
import { parseNumber } from './numbers';
import { columnType, sampleCells } from './profile';
import { type Column, cellText } from './table';
import { isMissing, tidy } from './text';

// The thresholds in this file were all chosen by judgement.

/** A column may be mostly codes for "unknown", such as 0 or 9999, so only this share of it need be in range. */
const LEAST_SHARE_IN_RANGE = 0.1;
/** The years in which a pipe of a register can have been laid, retired or broken. */
const NETWORK_YEARS = { first: 1800, last: 2100 };
/** As seconds since 1970, a smaller number falls in the first months of that year: it is a cost or an id instead. */
const LEAST_EPOCH_SECONDS = 1e7;
/** An id has at least this share of distinct values. A few records may have been entered twice. */
const LEAST_DISTINCT_SHARE = 0.9;
/** This many of a column's first rows are enough to tell whether it counts them, or repeats itself. */
const LEADING_ROWS = 2000;

/** Whether enough cells are numbers above 0 and no more than `most`, under either decimal mark. */
export function holdsSizes(column: Column, most = Infinity): boolean {
  const cells = sampleCells(column).map(parseNumber);
  const sizes = cells.filter((cell) => cell && [cell.point, cell.comma].some((value) => value > 0 && value <= most));
  return sizes.length >= LEAST_SHARE_IN_RANGE * cells.length;
}

/** The year of each sampled cell that is a date in the life of a network. */
export function networkYears(column: Column): number[] {
  const dates = sampleCells(column).map(parseDate);
  const scale = scaleOf(dates.flatMap((date) => date?.number ?? []));
  const years = dates.map((date) => {
    if (date?.number === undefined) return yearOf(timeUnder(date, 'day-first'));
    if (isYear(date.number)) return date.number;
    const isTooSmall = scale === 'seconds' && Math.abs(date.number) < LEAST_EPOCH_SECONDS;
    return isTooSmall ? NaN : yearOf(numberTime(date.number, scale));
  });
  return years.filter((year) => year >= NETWORK_YEARS.first && year <= NETWORK_YEARS.last);
}

export function holdsNetworkDates(column: Column): boolean {
  return networkYears(column).length >= LEAST_SHARE_IN_RANGE * sampleCells(column).length;
}

export function hasFractions(column: Column): boolean {
  return sampleCells(column).some((cell) => /^-?\d+[.,]\d*[1-9]/.test(cell));
}

/** Whether the cells could be names or codes, and not dates or measurements. */
export function holdsLabels(column: Column): boolean {
  const type = columnType(column);
  return type === 'text' || (type === 'number' && !hasFractions(column));
}

/**
 * Whether a column could number its records in a way that outlasts one export. Unless it is clearly named as that, its
 * values must differ from row to row, and must not merely count the rows.
 */
export function holdsRecordIds(column: Column, { clearlyNamed }: { clearlyNamed: boolean }): boolean {
  // A number such as "2021-07" may be a job's, though it also reads as a month.
  if (clearlyNamed) return columnType(column) !== 'number' || !hasFractions(column);
  if (!holdsLabels(column)) return false;
  const rowCount = column.kind === 'text' ? column.codes.length : column.values.length;
  const leading = Array.from({ length: Math.min(rowCount, LEADING_ROWS) }, (_, row) => tidy(cellText(column, row)));
  const cells = leading.filter((cell) => !isMissing(cell));
  const countsRows = [0, 1].some((first) => cells.every((cell, row) => Number(cell) === first + row));
  return !countsRows && new Set(cells).size >= LEAST_DISTINCT_SHARE * cells.length;
}
