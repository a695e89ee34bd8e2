import type { Points } from '../../geometry/measure';
import { labelAt, noCategories, readCategories } from '../../table/categories';
import { type Message, msg } from '../../wording/message';
import type { BreakRows } from './break-rows';
import { choosePipe } from './choose-pipe';
import { IdIndex } from './id-index';
import { materialNamer } from './materials';
import type { FoundMoves } from './moves';
import { pipeLives } from './pipe-lives';
import type { PipeReading } from './read-pipes';
import { readDiameters } from './sizes';
import { type BreakClues, type SnapTargets, snapper } from './snap';

/** A break with no pipe id, and what came of matching it by its position. */
export interface Match {
  row: number;
  /** The key under which a move of this break is stored. */
  key: string;
  time: number;
  yearOnly: boolean;
  /** -1 for none. */
  pipe: number;
  /** Metres from the pipe; NaN if the break is unmatched or the user moved it. */
  distance: number;
  state: 'sure' | 'doubtful' | 'moved' | 'unmatched';
}

/** Why a break with a position has no pipe. */
export type Miss = 'far' | 'relaid' | 'filtered' | 'abandoned';

export interface PositionMatches {
  matches: Match[];
  /** By row. A break that the user matched to no pipe is not among them. */
  misses: Map<number, Miss>;
}

/** Gives the function that reads what a row says of the pipe that broke. */
function clueReader(
  { reader, roles, types, times, yearOnly }: BreakRows,
  points: Points,
  targets: SnapTargets,
  materialEdits?: Record<string, string>,
) {
  const materials = roles.material
    ? readCategories(roles.material, materialNamer(materialEdits))
    : noCategories(reader.table.rowCount);
  const diameters = readDiameters(reader, roles.diameter_mm).values;
  const { existed } = pipeLives(targets, times, yearOnly);
  const saysWhich = (row: number) => types.means(row, 'service') || types.means(row, 'main');
  return (row: number): BreakClues => ({
    x: points.x[row],
    y: points.y[row],
    existed: (pipe) => existed(row, pipe),
    material: labelAt(materials, row),
    diameter: diameters[row],
    service: saysWhich(row) ? types.means(row, 'service') : undefined,
  });
}

/**
 * Matches the breaks that have a position but no pipe id. The user's moves come first. The pipes that were left out
 * take part, so that leaving one out does not hand its breaks to the pipe beside it.
 */
export function matchByPosition(
  breakRows: BreakRows,
  { pipes, snapTargets }: PipeReading,
  moves: FoundMoves,
  materials?: Record<string, string>,
): PositionMatches {
  const { sieve, times, yearOnly, pipeIds, points, hasPosition } = breakRows;
  const rows = sieve.kept().filter((row) => pipeIds[row] === '' && hasPosition(row));
  const misses = new Map<number, Miss>();
  const targets = rows.length > 0 ? snapTargets() : undefined;
  if (!points || !targets) return { matches: [], misses };

  const snapToPipe = snapper(targets);
  const cluesOf = clueReader(breakRows, points, targets, materials);
  const index = new IdIndex(moves.byRow.size > 0 ? targets.ids : []);
  const refusals = new Map<number, Message>();
  const whyLeftOut = (target: number): Miss | undefined => {
    if (target < pipes.ids.length) return undefined;
    return targets.isFiltered(target) ? 'filtered' : 'abandoned';
  };

  const matches = Array.from(rows, (row): Match => {
    const known = { row, key: moves.keyAt(row), time: times[row], yearOnly: yearOnly[row] === 1 };
    const unmatched = (miss: Miss, state: Match['state'] = 'unmatched'): Match => {
      misses.set(row, miss);
      return { ...known, pipe: -1, distance: NaN, state };
    };
    const movedTo = moves.byRow.get(row)?.to;
    if (movedTo === null) return { ...known, pipe: -1, distance: NaN, state: 'moved' };
    const chosen = movedTo === undefined ? undefined : choosePipe(movedTo, known, index, targets);
    if (typeof chosen === 'number') {
      const miss = whyLeftOut(chosen);
      return miss ? unmatched(miss, 'moved') : { ...known, pipe: chosen, distance: NaN, state: 'moved' };
    }
    if (chosen) refusals.set(row, chosen);

    const snap = snapToPipe(cluesOf(row));
    if (!snap) return unmatched('far');
    const miss = whyLeftOut(snap.pipe);
    if (miss) return unmatched(miss);
    return snap.state === 'relaid' ? unmatched('relaid') : { ...known, ...snap, state: snap.state };
  });

  const [firstRefusal] = refusals.values();
  if (firstRefusal)
    sieve.remark('noted', msg`Your move of it no longer applies. ${firstRefusal}`, (row) => refusals.has(row));
  return { matches, misses };
}
