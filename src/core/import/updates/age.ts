// Files are dropped, and listed by a shell, in any order. An older export must not undo a newer one's corrections.

import { extent } from '../../numeric/arrays';
import type { Field } from './comparable';
import type { Pairing } from './pairing';

// Both were chosen by judgement.
/** An export repeats another if this share of its rows are there unchanged. A file of corrections has fewer. */
const LEAST_UNCHANGED = 0.7;
/** Fewer records than this, beyond the dates that both cover, may be mistyped years or deletions. */
const LEAST_BEYOND = 3;

/** Whether the export repeats the held rows from their beginning, or before it, but stops short of their end. */
export function isOlderExport(pairing: Pairing, unchanged: number[], date: Field): boolean {
  if (unchanged.length < Math.max(1, LEAST_UNCHANGED * pairing.newer.length)) return false;
  const times = date.values();
  const [start, end] = extent(unchanged.map((row) => times[row]).filter((time) => !Number.isNaN(time)));
  const hasMany = (rows: number[], test: (time: number) => boolean) =>
    rows.filter((row) => test(times[row])).length >= LEAST_BEYOND;
  const held = pairing.unpairedOlder();
  return (
    hasMany(held, (time) => time > end) &&
    !hasMany(held, (time) => time < start) &&
    !hasMany(pairing.unpairedNewer(), (time) => time > end)
  );
}
