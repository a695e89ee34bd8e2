import { isYear, numberTime, parseDate, parseTimeOfDay, scaleOf } from './dates';
import { isNumber, parseNumber } from './numbers';
import { areShortYears } from './short-years';
import { type Column, cellText } from './table';
import { isMissing, tidy } from './text';

export type ColumnType = 'number' | 'date' | 'text' | 'geometry' | 'empty';

// These three were chosen by judgement.
/** How many cells of a column are looked at. */
const SAMPLE = 120;
/** A column has a type if this share of its filled cells do. */
const TYPE_SHARE = 0.8;
/** A column whose header suggests a role can take it if this share of its filled cells suit the role. */
const ROLE_SHARE = 0.5;
const WKT =
  /^(srid=\d+;)?\s*(multi)?(point|linestring|polygon|geometrycollection|circularstring|compoundcurve|curvepolygon|curve|surface)\s*z?m?\s*(\(|empty)/i;
/** Open-data portals put a shape in a cell as GeoJSON. */
export const GEOJSON_CELL = /^\s*\{.*"coordinates"/s;
const samples = new WeakMap<Column, string[]>();
const types = new WeakMap<Column, ColumnType>();

/** Filled cells from all over the column; if they are few, from among its distinct values. */
export function sampleCells(column: Column): string[] {
  const known = samples.get(column);
  if (known) return known;
  const spread = (count: number, at: (index: number) => string) => {
    const step = Math.max(1, count / SAMPLE);
    return Array.from({ length: Math.min(count, SAMPLE) }, (_, taken) => tidy(at(Math.floor(taken * step)))).filter(
      (cell) => !isMissing(cell),
    );
  };
  const rowCount = column.kind === 'text' ? column.codes.length : column.values.length;
  let cells = spread(rowCount, (row) => cellText(column, row));
  if (cells.length < SAMPLE / 4) {
    const filled = column.kind === 'text' ? column.values : column.values.filter((value) => !Number.isNaN(value));
    cells = cells.concat(spread(filled.length, (at) => String(filled[at])));
  }
  samples.set(column, cells);
  return cells;
}

function shareOf(column: Column, test: (cell: string) => boolean): number {
  const cells = sampleCells(column);
  return cells.filter(test).length / cells.length;
}

/** The type of a single filled cell. Digits with a leading zero are a code, not a number. */
export function cellType(cell: string): ColumnType {
  if (WKT.test(cell) || GEOJSON_CELL.test(cell)) return 'geometry';
  if (isNumber(parseNumber(cell))) return /^0\d+$/.test(cell) ? 'text' : 'number';
  return parseDate(cell)?.form === 'unreadable' ? 'text' : 'date';
}

/** What nearly all the filled cells are. */
export function typeOfCells(cells: readonly string[]): ColumnType {
  if (cells.length === 0) return 'empty';
  const found = cells.map(cellType);
  return (
    (['number', 'date', 'geometry'] as const).find(
      (type) => found.filter((other) => other === type).length >= TYPE_SHARE * cells.length,
    ) ?? 'text'
  );
}

export function columnType(column: Column): ColumnType {
  const type = types.get(column) ?? typeOfCells(sampleCells(column));
  types.set(column, type);
  return type;
}

export function holdsNumbers(column: Column): boolean {
  return shareOf(column, (cell) => isNumber(parseNumber(cell))) >= ROLE_SHARE;
}

/** Whether most cells are dates. Years, serial numbers and epoch times count too. */
export function holdsDates(column: Column): boolean {
  if (areShortYears(sampleCells(column))) return true;
  const scale = scaleOf(sampleCells(column).flatMap((cell) => parseDate(cell)?.number ?? []));
  return (
    shareOf(column, (cell) => {
      const date = parseDate(cell);
      if (date?.number === undefined) return date?.form !== 'unreadable';
      return isYear(date.number) || !Number.isNaN(numberTime(date.number, scale));
    }) >= ROLE_SHARE
  );
}

export function holdsClockTimes(column: Column): boolean {
  return shareOf(column, (cell) => !Number.isNaN(parseTimeOfDay(cell))) >= ROLE_SHARE;
}
