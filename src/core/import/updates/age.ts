// Files are dropped, and listed by a shell, in any order. An older export must not undo a newer one's corrections.

import { extent } from '../../numeric/arrays';
import type { Field } from './comparable';
import type { Pairing } from './pairing';

// Both were chosen by judgement.
/** An export repeats another if this share of its rows are there unchanged. A file of corrections has fewer. */
const LEAST_UNCHANGED = 0.7;
/** Fewer records than this, beyond the dates that both cover, may be mistyped years or deletions. */
const LEAST_BEYOND = 3;

/** The first export that this one repeats from its beginning, or before it, but stops short of; if there is one. */
export function laterExport(
  pairing: Pairing,
  unchanged: number[],
  date: Field,
  exportOf: Int32Array,
): number | undefined {
  if (unchanged.length < Math.max(1, LEAST_UNCHANGED * pairing.newer.length)) return undefined;
  const times = date.values();
  const [start, end] = extent(unchanged.map((row) => times[row]).filter((time) => !Number.isNaN(time)));
  const hasMany = (rows: number[], test: (time: number) => boolean) =>
    rows.filter((row) => test(times[row])).length >= LEAST_BEYOND;
  if (hasMany(pairing.unpairedNewer(), (time) => time > end)) return undefined;
  const held = pairing.unpairedOlder();
  const overlapping = [...new Set([...pairing.olderOf.values()].map((row) => exportOf[row]))].sort((a, b) => a - b);
  return overlapping.find((at) => {
    const rows = held.filter((row) => exportOf[row] === at);
    return hasMany(rows, (time) => time > end) && !hasMany(rows, (time) => time < start);
  });
}
