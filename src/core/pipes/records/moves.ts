// Finds the breaks that the user moved by hand, after the Date column is corrected or the log is exported again.
import { DAY } from '../../calendar';
import type { Points } from '../../geometry/measure';
import { indicesWhere } from '../../numeric/arrays';
import { holdsDates } from '../../table/profile';
import { TableReader } from '../../table/reader';
import { ROW_COUNTER } from '../../table/roles';
import { cellText } from '../../table/table';
import { keyOf, labelOf, squashed } from '../../table/text';
import type { BreakRows } from './break-rows';
import { couldIdentify } from './id-join';

/** What a break is known by. Any one of these may change, so a move follows the others. */
interface Marks {
  /** Counted from 1970. */
  day: number;
  place: string;
  /** The record's own id; empty if it has none. */
  id: string;
}

export interface Move extends Marks {
  key: string;
  /** A pipe's id, or null for "on none of these pipes". */
  to: string | null;
}

export interface FoundMoves {
  /** The key under which a row's move is stored, or would be. */
  keyAt(row: number): string;
  byRow: Map<number, Move>;
  /** The moves whose breaks are not in the table. */
  lost: Move[];
}

/** With nothing else to go by, a date may have been corrected by this many days: enough for a swap of day and month. */
const MOST_DAYS_CORRECTED = 366;
/** Letters. A longer cell is prose, and no id. */
const LONGEST_ID = 64;

/** A key is "day x y id". Keys with no id, which older projects hold, are equally valid. */
function keyFor({ day, place, id }: Marks): string {
  return `${day} ${place} ${id}`.trimEnd();
}

function parseMove([key, to]: [string, string | null]): Move {
  const [day, x, y, ...id] = key.split(' ');
  return { key, to, day: Number(day), place: `${x} ${y}`, id: id.join(' ') };
}

/** Gives the function that reads a row's marks. */
function markReader({ reader: { table }, roles, times }: BreakRows, points: Points): (row: number) => Marks {
  // Dates, sizes and coordinates can all differ from row to row without being ids.
  const { date, pipe_id, cause, diameter_mm, lon, lat, wkt } = roles;
  const taken = [date, pipe_id, cause, diameter_mm, lon, lat, wkt];
  const ids =
    roles.record_id ??
    table.columns.find(
      (column) =>
        !taken.includes(column) && !ROW_COUNTER.test(squashed(column.name)) && couldIdentify(column, table.rowCount),
    );
  return (row) => ({
    day: Math.floor(times[row] / DAY),
    place: `${points.x[row].toFixed(6)} ${points.y[row].toFixed(6)}`,
    id: ids ? keyOf(labelOf(cellText(ids, row))).slice(0, LONGEST_ID) : '',
  });
}

/** Gives the test of whether any of a row's dates is on a day. The columns are read only if it is called. */
function anyDateTest({ table, mapping }: TableReader): (row: number, day: number) => boolean {
  // A reader of its own keeps questions about the other columns from reaching the user.
  const aside = new TableReader(table, mapping);
  let dates: Float64Array[] | undefined;
  return (row, day) => {
    dates ??= table.columns.filter((column) => holdsDates(column)).map((column) => aside.dates(column).times);
    return dates.some((times) => Math.floor(times[row] / DAY) === day);
  };
}

/** The rows that have each of the wanted values. */
function rowsWith(rows: Int32Array, wanted: string[], valueAt: (row: number) => string): Map<string, number[]> {
  const found = new Map(wanted.map((value): [string, number[]] => [value, []]));
  if (found.size > 0) for (const row of rows) found.get(valueAt(row))?.push(row);
  return found;
}

/** Pairs the stored moves with rows. Rows that are set aside take part, lest their moves pass to other breaks. */
export function findMoves(breakRows: BreakRows, stored: Record<string, string | null> = {}): FoundMoves {
  const { reader, times, points, hasPosition } = breakRows;
  const byRow = new Map<number, Move>();
  const moves = Object.entries(stored).map(parseMove);
  if (!points) return { keyAt: () => '', byRow, lost: moves };

  const marksOf = markReader(breakRows, points);
  const hasDate = anyDateTest(reader);
  const rows = indicesWhere(times.length, hasPosition);
  const places = moves.map(({ place }) => place);
  const ids = moves.map(({ id }) => id).filter(Boolean);
  const rowsByPlace = rowsWith(rows, places, (row) => marksOf(row).place);
  const rowsById = rowsWith(rows, ids, (row) => marksOf(row).id);
  const atPlace = (move: Move) => rowsByPlace.get(move.place) ?? [];
  const withId = (move: Move) => rowsById.get(move.id) ?? [];
  const couldBeRedated = (move: Move, { id, day }: Marks) =>
    (id === '' || move.id === '') && Math.abs(day - move.day) <= MOST_DAYS_CORRECTED;

  // The surest search comes first, and each takes only the moves and rows that are still unpaired.
  const searches: ((move: Move) => number[])[] = [
    (move) => atPlace(move).filter((row) => keyFor(marksOf(row)) === move.key),
    (move) => withId(move).filter((row) => marksOf(row).place === move.place),
    (move) => atPlace(move).filter((row) => marksOf(row).day === move.day),
    (move) => atPlace(move).filter((row) => hasDate(row, move.day)),
    (move) => withId(move).filter((row) => hasDate(row, move.day)),
    (move) => atPlace(move).filter((row, _, all) => all.length === 1 && couldBeRedated(move, marksOf(row))),
  ];
  const unpaired = new Set(moves);
  for (const search of searches) {
    for (const move of unpaired) {
      const found = search(move).filter((row) => !byRow.has(row));
      for (const row of found) byRow.set(row, move);
      if (found.length > 0) unpaired.delete(move);
    }
  }
  return { keyAt: (row) => byRow.get(row)?.key ?? keyFor(marksOf(row)), byRow, lost: [...unpaired] };
}
