import { median } from '../numeric/arrays';
import { cellType, typeOfCells } from './profile';
import { distinctNames } from './table';
import { isMissing, tidy } from './text';
import { isUnit } from './units';

export interface Header {
  names: string[];
  /** Positions among the rows given: the header itself, and the first row after it and its units. */
  row: number;
  firstData: number;
}

// These limits were chosen by judgement.
/** The header is looked for within this many filled rows. */
const SEARCHED_ROWS = 40;
/** Only this many characters of a cell are looked at. */
const LONGEST_CELL = 200;
/** A row is nearly full if it has this share of the filled cells that is usual. */
const FULL_SHARE = 0.7;
/** A header may have numbers or dates, such as years, over this share of the columns that hold them. */
const TYPED_HEADER_SHARE = 0.25;

const filledCount = (row: readonly string[]) => row.filter((cell) => cell !== '').length;
const unbracketed = (cell: string) => cell.replace(/^[([](.*)[)\]]$/, '$1');

function isUnitsRow(row: readonly string[] = []): boolean {
  const filled = row.filter((cell) => !isMissing(cell));
  const isUnitCell = (cell: string) =>
    isUnit(unbracketed(cell).toLowerCase()) || /^[([].*[)\]]$|^[ymd]{2,4}([-/.][ymd]{2,4})+$/i.test(cell);
  return filled.some(isUnitCell) && filled.every((cell) => cellType(cell) === 'text');
}

/**
 * Finds the header among a sheet's first filled rows, below any title or lines of metadata. It is the first
 * nearly full row that has words where the rows below have numbers or dates, and has such rows right below it.
 */
export function findHeader(firstRows: readonly (readonly string[])[]): Header {
  const rows = firstRows.map((row) => row.map((cell) => tidy(cell.slice(0, LONGEST_CELL))));
  const searched = rows.slice(0, SEARCHED_ROWS);
  // Rows far enough down to be records show what each column holds.
  const bodyStart = Math.max(1, Math.min(SEARCHED_ROWS, rows.length >> 1));
  const body = rows.slice(bodyStart, bodyStart + SEARCHED_ROWS);
  const width = Math.max(...searched.map((row) => row.length));
  const typeAt = (at: number) => typeOfCells(body.map((row) => row[at] ?? '').filter((cell) => !isMissing(cell)));
  const positions = Array.from({ length: width }, (_, at) => at);
  const typed = positions.filter((at) => ['number', 'date', 'geometry'].includes(typeAt(at)));
  const typedCount = (row: readonly string[] = []) =>
    typed.filter((at) => !isMissing(row[at] ?? '') && cellType(row[at]) !== 'text').length;
  const fullest = Math.max(...searched.map(filledCount));
  const usual = median((body.length > 0 ? body : searched).map(filledCount));
  const isFull = (row: readonly string[]) => filledCount(row) >= Math.max(Math.min(2, fullest), FULL_SHARE * usual);
  const dataAfter = (at: number) => (isUnitsRow(rows[at + 1]) && typedCount(rows[at + 2]) > 0 ? at + 2 : at + 1);
  const firstRecord = searched.findIndex((row, at) =>
    [row, rows[at + 1], rows[at + 2]].every((next) => next && isFull(next) && typedCount(next) > 0),
  );
  let row = searched.findIndex(
    (cells, at) =>
      (firstRecord < 0 || at < firstRecord) &&
      isFull(cells) &&
      typedCount(cells) <= (typed.length - 1) * TYPED_HEADER_SHARE &&
      typedCount(rows[dataAfter(at)]) > typedCount(cells),
  );
  if (row < 0) row = Math.max(0, searched.findIndex(isFull));
  const firstData = dataAfter(row);
  const units = firstData > row + 1 ? rows[row + 1] : [];
  // Under a heading merged over two rows, the lower cell is empty.
  const above = row > 0 && filledCount(rows[row - 1]) > 1 ? rows[row - 1] : [];
  const names = rows[row].map((cell, at) => {
    const name = cell || above[at] || '';
    const unit = units[at] ?? '';
    return isMissing(unit) ? name : `${name} (${unbracketed(unit)})`;
  });
  return { names: distinctNames(names), row, firstData };
}
