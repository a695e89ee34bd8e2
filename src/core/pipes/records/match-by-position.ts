import { DAY } from '../../calendar';
import type { Points } from '../../geometry/measure';
import { labelAt, noCategories, readCategories } from '../../table/categories';
import { whereLabel } from '../../table/row-filter';
import type { BreakRows } from './break-rows';
import { isMain, isServiceLine } from './keywords';
import { materialNamer } from './materials';
import type { Pipes } from './records';
import { readDiameters } from './sizes';
import { type BreakClues, type Snap, snapper } from './snap';

/** A break with no pipe id, and what came of matching it by its position. */
export interface Match {
  row: number;
  /** See `breakKey`. */
  key: string;
  time: number;
  /** -1 for none. */
  pipe: number;
  /** Metres from the pipe; NaN if the break is unmatched or the user moved it. */
  distance: number;
  state: 'sure' | 'doubtful' | 'moved' | 'unmatched';
}

export interface PositionMatches {
  matches: Match[];
  /** By row, the result of the search for a pipe. The rows that the user moved were not searched for. */
  snaps: Map<number, Snap>;
}

/** Names a break by its day and place, which outlast its row number in the next export. */
function breakKey(time: number, x: number, y: number): string {
  return [Math.floor(time / DAY), x.toFixed(6), y.toFixed(6)].join(' ');
}

/** Gives the function that reads what a row says of the pipe that broke. */
function clueReader({ reader, roles, existed }: BreakRows, points: Points, materialEdits?: Record<string, string>) {
  const materials = roles.material
    ? readCategories(roles.material, materialNamer(materialEdits))
    : noCategories(reader.table.rowCount);
  const diameters = readDiameters(reader, roles.diameter_mm).values;
  const onService = whereLabel(roles.type, isServiceLine);
  const onMain = whereLabel(roles.type, isMain);
  return (row: number): BreakClues => ({
    x: points.x[row],
    y: points.y[row],
    existed: (pipe) => existed(row, pipe),
    material: labelAt(materials, row),
    diameter: diameters[row],
    service: onService(row) || onMain(row) ? onService(row) : undefined,
  });
}

function outcomeOf(snap: Snap): Pick<Match, 'pipe' | 'distance' | 'state'> {
  if (snap === 'relaid' || snap === 'far') return { pipe: -1, distance: NaN, state: 'unmatched' };
  return { pipe: snap.pipe, distance: snap.distance, state: snap.doubtful ? 'doubtful' : 'sure' };
}

/**
 * Matches the breaks that have a position but no pipe id. The user's `moves` come first, but one to a pipe that did
 * not exist at the break's date is ignored.
 */
export function matchByPosition(
  breakRows: BreakRows,
  pipes: Pipes,
  { moves, materials }: { moves?: Record<string, string | null>; materials?: Record<string, string> },
): PositionMatches {
  const { sieve, times, pipeIds, index, points, hasPosition, existed } = breakRows;
  const rows = sieve.kept().filter((row) => pipeIds[row] === '' && hasPosition(row));
  const snaps = new Map<number, Snap>();
  if (!points || !pipes.geometry || rows.length === 0) return { matches: [], snaps };

  const snapToPipe = snapper(pipes, pipes.geometry);
  const cluesOf = clueReader(breakRows, points, materials);
  const matches = Array.from(rows, (row): Match => {
    const time = times[row];
    const key = breakKey(time, points.x[row], points.y[row]);
    const movedTo = moves?.[key];
    const chosen = movedTo ? index.find(movedTo).find((pipe) => existed(row, pipe)) : undefined;
    if (movedTo === null || chosen !== undefined)
      return { row, key, time, pipe: chosen ?? -1, distance: NaN, state: 'moved' };
    const snap = snapToPipe(cluesOf(row));
    snaps.set(row, snap);
    return { row, key, time, ...outcomeOf(snap) };
  });
  return { matches, snaps };
}
