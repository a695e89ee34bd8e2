// Decides which held rows a newer export shows to be gone. When in doubt they stay, since that loses nothing.

import { extent } from '../../numeric/arrays';
import type { Field } from './comparable';
import type { Shared } from './match-records';
import type { Pairing } from './pairing';
import type { ExportRules } from './rules';

/**
 * An export that lacks no more than this share of the rows that it should have is taken for a full one. Beyond that
 * it is taken to be of another part of the records. Chosen by judgement: more pipes are relaid than jobs are deleted.
 */
const MOST_MISSING = { register: 0.2, log: 0.1 };
/** A value that only one row has may be chance, as a street's name is, unless its column has as few values as this. */
const FEW_VALUES = 8;

/** Whether the missing rows are just those with values that the export was filtered by, such as another district's. */
function isFilteredOut(missing: number[], pairing: Pairing, shared: Shared): boolean {
  return shared.all.some((field) => {
    const values = field.values();
    const exported = new Set(pairing.newer.map((row) => values[row]));
    const lacking = new Set(missing.map((row) => values[row]));
    const isRepeated = exported.size <= FEW_VALUES || lacking.size <= missing.length / 2;
    const isCategory = exported.size <= pairing.newer.length / 3 && isRepeated;
    return isCategory && [...lacking].every((value) => !exported.has(value));
  });
}

/** Whether the export is a run of rows cut from one list, and the missing rows lie before its start or after its end. */
function isCutOff(missing: number[], { newer, olderOf }: Pairing, places: Float64Array): boolean {
  const first = olderOf.get(newer[0]);
  const last = olderOf.get(newer[newer.length - 1]);
  const isBefore = (row: number) => first !== undefined && places[row] < places[first];
  const isAfter = (row: number) => last !== undefined && places[row] > places[last];
  return missing.every((row) => isBefore(row) || isAfter(row));
}

/** The test of whether a held row is one that the export should have. A day at either end may have been cut in two. */
function spanTest({ newer }: Pairing, date: Field): (row: number) => boolean {
  const times = date.values();
  const [start, end] = extent(newer.map((row) => times[row]).filter((time) => !Number.isNaN(time)));
  return (row) => times[row] > start && times[row] < end;
}

/** Where each row stands in the whole list, and which export it is from. */
export interface Origins {
  places: Float64Array;
  exportOf: Int32Array;
}

export function goneRows(
  pairing: Pairing,
  shared: Shared,
  { form }: ExportRules,
  { places, exportOf }: Origins,
): number[] {
  if (form === 'readings') return [];
  // An export says nothing of an earlier one with which it shares no record, such as another district's.
  const overlapping = new Set([...pairing.olderOf.values()].map((row) => exportOf[row]));
  const isSpokenFor = (row: number) => overlapping.has(exportOf[row]);
  const older = pairing.older.filter(isSpokenFor);
  const unpaired = pairing.unpairedOlder().filter(isSpokenFor);
  if (form === 'register') return unpaired.length <= MOST_MISSING.register * older.length ? unpaired : [];
  if (!shared.date || unpaired.length === 0) return [];
  const isInSpan = spanTest(pairing, shared.date);
  const missing = unpaired.filter(isInSpan);
  const isFull = missing.length <= MOST_MISSING.log * older.filter(isInSpan).length;
  return isFull && !isCutOff(missing, pairing, places) && !isFilteredOut(missing, pairing, shared) ? missing : [];
}
