import { firstVertex, type Geometry } from '../../geometry/geometry';
import { shapeLengths } from '../../geometry/measure';
import { placesOf, sumBy } from '../../numeric/arrays';
import type { RowSieve } from '../../table/row-filter';
import { msg } from '../../wording/message';

/** Each has an entry for each row of the register. */
interface RowFacts {
  ids: string[];
  installed: Float64Array;
  retired: Float64Array;
  length: Float64Array;
  geometry?: Geometry;
}

/** A row is compared with only this many of its id's latest lives, so that a placeholder id cannot take quadratic time. */
const MOST_LIVES = 9;

export const JOINED_AS_PIECE = msg`It shares its id with an earlier row, and is joined to it as one pipe`;

/** Text that is the same for two rows with the same length and ends, in whichever direction they were drawn. */
function shapeKey({ length, geometry }: RowFacts, row: number): string {
  if (!geometry) return `${length[row]}`;
  const first = firstVertex(geometry, row);
  const last = firstVertex(geometry, row + 1) - 1;
  if (last < first) return `${length[row]}`;
  return [length[row], geometry.x[first] + geometry.x[last], geometry.y[first] + geometry.y[last]].join();
}

/**
 * Gives each row the first row of its pipe, or -1 if it is set aside. Rows that share an id are successive lives if one
 * was retired before the next was laid, copies if they have the same length and place, and otherwise pieces of one pipe.
 */
export function firstRows(sieve: RowSieve, facts: RowFacts): Int32Array {
  const { ids, installed, retired } = facts;
  const first = new Int32Array(ids.length).fill(-1);
  const livesById = new Map<string, number[]>();
  const pieces = new Set<string>();
  const areSuccessive = (row: number, other: number) =>
    retired[other] <= installed[row] || retired[row] <= installed[other];
  sieve.setAside(msg`It repeats an earlier row with the same id`, (row) => {
    const lives = livesById.get(ids[row]) ?? [];
    const sameLife = lives.findLast((other) => !areSuccessive(row, other));
    if (sameLife === undefined) {
      first[row] = row;
      livesById.set(ids[row], [...lives, row].slice(-MOST_LIVES));
      return false;
    }
    pieces.add(`${sameLife} ${shapeKey(facts, sameLife)}`);
    const piece = `${sameLife} ${shapeKey(facts, row)}`;
    if (pieces.has(piece)) return true;
    pieces.add(piece);
    first[row] = sameLife;
    return false;
  });
  sieve.remark('assumed', JOINED_AS_PIECE, (row) => first[row] !== row);
  return first;
}

/** For each row, the number of its pipe, or -1. `first` is from `firstRows`, and `rows` has each pipe's first row. */
export function pipesOfRows(first: Int32Array, rows: Int32Array): Int32Array {
  const pipeOfFirstRow = placesOf(rows, first.length);
  return first.map((row) => (row < 0 ? -1 : pipeOfFirstRow[row]));
}

/**
 * Each pipe's length: usually the sum of its pieces'. Some exports repeat the whole pipe's length on every piece, so
 * the first piece's is taken instead where it is nearer to the length that is drawn.
 */
export function joinLengths(
  pipeOfRow: Int32Array,
  rows: Int32Array,
  length: Float64Array,
  geometry?: Geometry,
): Float64Array {
  const totals = sumBy(pipeOfRow, rows.length, length);
  if (!geometry?.geographic || totals.every((total, pipe) => total === length[rows[pipe]])) return totals;
  const drawn = shapeLengths(geometry);
  return totals.map((total, pipe) => {
    const firstPiece = length[rows[pipe]];
    return Math.abs(firstPiece - drawn[pipe]) < Math.abs(total - drawn[pipe]) ? firstPiece : total;
  });
}
