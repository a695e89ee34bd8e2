import type { Points } from '../../geometry/measure';
import { type Grouping, groupRows, indices, membersOf, tabulate } from '../../numeric/arrays';
import type { Categories } from '../../table/categories';
import type { Topology } from './topology';

/**
 * Pipes are put in cells, and a pipe's neighbours are those of its own cell and the cells around it. Sums then
 * cost the same for each pipe however dense the network is, which lists of pairs would not.
 */
export interface Neighbourhood {
  /** Each pipe's cell; -1 for a pipe with no place. */
  cellOf: Int32Array;
  /** For each cell, the other cells that count as its neighbours. */
  around: Grouping;
  /** The weight of each of `around.members`, in the same order. A cell itself has weight 1. */
  weights: Float32Array;
}

/** A grid cell's key is its column times this, plus its row. No network spans so many rows. */
const KEYS_PER_COLUMN = 2 ** 20;
/** The weight of a cell that touches a pipe's own, in a network with no geometry. Chosen by judgement. */
const TOUCHING_WEIGHT = 0.6;
/** A placeholder node shared by thousands of pipes is no junction, and without this limit would take quadratic time. */
const MOST_TOUCHING_CELLS = 64;

/** `listAround` must call `add` for each neighbour of the cell that it is given. */
function build(
  cellOf: Int32Array,
  cellCount: number,
  listAround: (cell: number, add: (other: number, weight: number) => void) => void,
): Neighbourhood {
  const starts = new Int32Array(cellCount + 1);
  const members: number[] = [];
  const weights: number[] = [];
  const add = (other: number, weight: number) => {
    members.push(other);
    weights.push(weight);
  };
  for (let cell = 0; cell < cellCount; cell++) {
    listAround(cell, add);
    starts[cell + 1] = members.length;
  }
  return { cellOf, around: { starts, members: new Int32Array(members) }, weights: new Float32Array(weights) };
}

/** Pipes that share a street or a zone. */
export function sameCategory({ codes, labels }: Categories): Neighbourhood {
  return build(codes, labels.length, () => {});
}

/**
 * Pipes whose midpoints lie within about `radius` metres. The cells are squares of half that size, and the 5 by 5 block
 * around each, less its corners, is weighted by the Gaussian kernel exp(-(distance / radius)²).
 */
export function withinDistance({ x, y }: Points, radius: number): Neighbourhood {
  const size = radius / 2;
  const cells = new Map<number, number>();
  const cellOf = tabulate(Int32Array, x.length, (pipe) => {
    const key = Math.floor(x[pipe] / size) * KEYS_PER_COLUMN + Math.floor(y[pipe] / size);
    if (Number.isNaN(key)) return -1;
    if (!cells.has(key)) cells.set(key, cells.size);
    return cells.get(key) as number;
  });
  const keys = [...cells.keys()];
  return build(cellOf, keys.length, (cell, add) => {
    for (let east = -2; east <= 2; east++) {
      for (let north = -2; north <= 2; north++) {
        const squared = east * east + north * north;
        const isCorner = Math.abs(east) === 2 && Math.abs(north) === 2;
        if (squared === 0 || isCorner) continue;
        const other = cells.get(keys[cell] + east * KEYS_PER_COLUMN + north);
        if (other !== undefined) add(other, Math.exp(-squared / 4));
      }
    }
  });
}

/** For a network with no geometry: cells grow along the pipes to about `radius` metres, and count those that they touch. */
export function alongPipes(
  { junctionCount, pipe, junction }: Topology,
  length: Float64Array,
  radius: number,
): Neighbourhood {
  const atJunction = groupRows(junction, junctionCount);
  const ofPipe = groupRows(pipe, length.length);
  const eachTouching = (from: number, visitedJunctions: Set<number>, visit: (other: number) => void) => {
    for (const end of membersOf(ofPipe, from)) {
      if (visitedJunctions.has(junction[end])) continue;
      visitedJunctions.add(junction[end]);
      for (const other of membersOf(atJunction, junction[end])) visit(pipe[other]);
    }
  };
  const cellOf = new Int32Array(length.length).fill(-1);
  const distanceFromSeed = new Float64Array(length.length);
  let cellCount = 0;
  for (const seed of indices(length.length)) {
    if (cellOf[seed] >= 0 || membersOf(ofPipe, seed).length === 0) continue;
    const cell = cellCount++;
    const queue = [seed];
    const visitedJunctions = new Set<number>();
    cellOf[seed] = cell;
    for (const from of queue) {
      eachTouching(from, visitedJunctions, (other) => {
        const distance = distanceFromSeed[from] + (length[from] + length[other]) / 2;
        if (cellOf[other] >= 0 || distance > radius / 2) return;
        cellOf[other] = cell;
        distanceFromSeed[other] = distance;
        queue.push(other);
      });
    }
  }
  const cells = groupRows(cellOf, cellCount);
  return build(cellOf, cellCount, (cell, add) => {
    const touching = new Set<number>();
    const visitedJunctions = new Set<number>();
    for (const member of membersOf(cells, cell)) {
      eachTouching(member, visitedJunctions, (other) => {
        if (touching.size < MOST_TOUCHING_CELLS) touching.add(cellOf[other]);
      });
    }
    for (const other of touching) if (other !== cell) add(other, TOUCHING_WEIGHT);
  });
}

/** Gives, for any pipe, the weighted sum of `values` over its neighbours, itself left out. */
export function neighbourSums(
  { cellOf, around, weights }: Neighbourhood,
  values: Float32Array,
): (pipe: number) => number {
  const { starts, members } = around;
  // This is `sumBy` written out: it runs for every pipe in every year, and a loop that sees one kind of array is faster.
  const own = new Float64Array(starts.length - 1);
  for (let pipe = 0; pipe < cellOf.length; pipe++) if (cellOf[pipe] >= 0) own[cellOf[pipe]] += values[pipe];
  const totals = new Float64Array(own.length).fill(NaN);
  return (pipe) => {
    const cell = cellOf[pipe];
    if (cell < 0) return 0;
    if (Number.isNaN(totals[cell])) {
      let total = own[cell];
      for (let at = starts[cell]; at < starts[cell + 1]; at++) total += weights[at] * own[members[at]];
      totals[cell] = total;
    }
    return Math.max(0, totals[cell] - values[pipe]);
  };
}
