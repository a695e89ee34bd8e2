import { median } from '../numeric/arrays';
import { type ColumnType, cellType, typeOfCells } from './profile';
import { distinctNames } from './table';
import { isMissing, tidy } from './text';
import { isUnit } from './units';

/** What the records below a header are like. */
export interface Body {
  /** What each column holds. */
  types: ColumnType[];
  /** How many of a record's cells are usually filled. */
  usualFilled: number;
}

export interface Header extends Body {
  names: string[];
  /** Positions among the rows given: the header itself, and the first row after those that describe it. */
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
/** A row is a record if this share of its words are like those in the same columns of other records. */
const FAMILIAR_SHARE = 0.5;
/** Up to this many rows below a header may describe its columns. */
const DESCRIBING_ROWS = 3;

/** Campbell's loggers (TOA5) give these as the units of the timestamp and the record number. */
const NOT_UNITS = ['TS', 'RN'];
/** Those loggers say in a further row how each value was made. */
const PROCESSING = /^(Smp|Avg|Tot|Min|Max|Std|Med|WVc|TMx|TMn|SMM|Hst|Cov|ETsz|Rso)$/;
/** USGS's files (RDB) give each column's width and type, such as "15s". */
const FIELD_WIDTH = /^\d+[sdn]$/i;

type Row = readonly string[];

export function filledCount(row: Row): number {
  let count = 0;
  for (const cell of row) if (cell !== '') count++;
  return count;
}

export function isNearlyFull(row: Row, { usualFilled }: Body): boolean {
  return filledCount(row) >= FULL_SHARE * usualFilled;
}

export function isTyped(type: ColumnType): boolean {
  return type === 'number' || type === 'date' || type === 'geometry';
}

const unbracketed = (cell: string) => cell.replace(/^[([](.*)[)\]]$/, '$1');

function isUnitsRow(row: Row): boolean {
  const filled = row.filter((cell) => !isMissing(cell));
  const isUnitCell = (cell: string) =>
    NOT_UNITS.includes(cell) ||
    isUnit(unbracketed(cell).toLowerCase()) ||
    /^[([].*[)\]]$|^[ymd]{2,4}([-/.][ymd]{2,4})+$/i.test(cell);
  return filled.some(isUnitCell) && filled.every((cell) => cellType(cell) === 'text');
}

/** Whether a row tells a program how the columns were made or stored. */
function isFormatRow(row: Row): boolean {
  const filled = row.filter((cell) => cell !== '');
  const isProcessing = row[0] === '' && filled.length > 0 && filled.every((cell) => PROCESSING.test(cell));
  return isProcessing || (filled.length > 1 && filled.every((cell) => FIELD_WIDTH.test(cell)));
}

/** The rows that could be the table itself, without the narrow lines of a legend above it or the remarks below. */
function tableRange(rows: Row[]): { start: number; end: number } {
  // The third fullest row stands for the table, since a line or two of prose may split into many cells.
  const counts = rows.map(filledCount).sort((a, b) => b - a);
  const wide = counts[2] ?? 0;
  const start = rows.findIndex((row) => filledCount(row) >= wide / 2);
  const isRemark = (row: Row) => filledCount(row) === 1 && cellType(row.join('')) === 'text';
  const end = (counts[1] ?? 0) > 1 ? rows.findLastIndex((row) => !isRemark(row)) + 1 : rows.length;
  return { start, end };
}

/** Rows far enough down to be records show what each column holds. */
function bodyOf(rows: Row[]): Body {
  const searched = rows.slice(0, SEARCHED_ROWS);
  const start = Math.max(1, Math.min(SEARCHED_ROWS, rows.length >> 1));
  const records = rows.slice(start, start + SEARCHED_ROWS).filter((row) => !isFormatRow(row) && !isUnitsRow(row));
  const width = Math.max(...searched.map((row) => row.length));
  const typeAt = (at: number) => typeOfCells(records.map((row) => row[at] ?? '').filter((cell) => !isMissing(cell)));
  return {
    types: Array.from({ length: width }, (_, at) => typeAt(at)),
    usualFilled: median((records.length > 0 ? records : searched).map(filledCount)),
  };
}

/** "P1" and "P27" have one pattern. */
const patternOf = (cell: string) => cell.replace(/\d+/g, '0');

/** Whether a row is one of the `records`, though it lacks their numbers and dates, as "P1, n/a, yes" does. */
function resemblesRecords(row: Row, records: Row[], { types }: Body): boolean {
  const typedCells = row.filter((_, at) => isTyped(types[at]));
  if (typedCells.every(isMissing) && typedCells.some((cell) => cell !== '')) return true;
  const worded = [...row.keys()].filter((at) => types[at] === 'text' && !isMissing(row[at]));
  const familiar = worded.filter((at) => records.some((record) => patternOf(record[at] ?? '') === patternOf(row[at])));
  return familiar.length > 0 && familiar.length >= FAMILIAR_SHARE * worded.length;
}

/** The header is the first nearly full row that has words where the rows right below it have numbers or dates. */
function locateHeader(rows: Row[], body: Body): { row: number; firstData: number } {
  const searched = rows.slice(0, SEARCHED_ROWS);
  const typed = body.types.flatMap((type, at) => (isTyped(type) ? [at] : []));
  const typedCount = (row: Row = []) =>
    typed.filter((at) => !isMissing(row[at] ?? '') && cellType(row[at]) !== 'text').length;
  const fullest = Math.max(...searched.map(filledCount));
  const isFull = (row: Row) => filledCount(row) >= Math.min(2, fullest) && isNearlyFull(row, body);
  const records = rows.filter((row) => typedCount(row) > 0).slice(-SEARCHED_ROWS);
  const isBareRecord = (row?: Row) => !!row && typedCount(row) === 0 && resemblesRecords(row, records, body);
  const dataAfter = (at: number) => {
    let next = at + 1;
    if (isUnitsRow(rows[next] ?? [])) next++;
    while (next <= at + DESCRIBING_ROWS && isFormatRow(rows[next] ?? [])) next++;
    return typedCount(rows[next]) > 0 || isBareRecord(rows[next]) ? next : at + 1;
  };
  const firstRecord = searched.findIndex((row, at) =>
    [row, rows[at + 1], rows[at + 2]].every((next) => next && isFull(next) && typedCount(next) > 0),
  );
  const mayBeHeader = (at: number) =>
    (firstRecord < 0 || at < firstRecord) &&
    isFull(rows[at]) &&
    typedCount(rows[at]) <= (typed.length - 1) * TYPED_HEADER_SHARE &&
    !isBareRecord(rows[at]) &&
    (typedCount(rows[dataAfter(at)]) > typedCount(rows[at]) || isBareRecord(rows[dataAfter(at)]));
  // A small table about the station may come first. Its values are not dates where the records have them.
  const hasDatesBelow = (at: number) =>
    rows[dataAfter(at)].every((cell, place) => body.types[place] !== 'date' || cellType(cell) === 'date');
  const candidates = [...searched.keys()].filter(mayBeHeader);
  const row = candidates.find(hasDatesBelow) ?? candidates[0] ?? Math.max(0, searched.findIndex(isFull));
  return { row, firstData: dataAfter(row) };
}

/** Finds the header among a sheet's first filled rows, below any title or lines of metadata. */
export function findHeader(firstRows: readonly Row[]): Header {
  const rows = firstRows.map((row) => row.map((cell) => tidy(cell.slice(0, LONGEST_CELL))));
  const { start, end } = tableRange(rows);
  const table = rows.slice(start, end);
  const body = bodyOf(table);
  const located = locateHeader(table, body);
  const row = start + located.row;
  const firstData = start + located.firstData;
  const units = rows.slice(row + 1, firstData).find(isUnitsRow) ?? [];
  // Under a heading merged over two rows, the lower cell is empty.
  const above = row > 0 && filledCount(rows[row - 1]) > 1 ? rows[row - 1] : [];
  const names = rows[row].map((cell, at) => {
    const name = cell || above[at] || '';
    const unit = units[at] ?? '';
    return isMissing(unit) || NOT_UNITS.includes(unit) ? name : `${name} (${unbracketed(unit)})`;
  });
  return { ...body, names: distinctNames(names), row, firstData };
}
