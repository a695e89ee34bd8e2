import type { Kind } from '../import/kinds';
import type { Reading } from '../import/reading';
import { pack } from '../packed';
import type { Analysis } from './analysis';
import { type ResultEntry, sha256 } from './workspace';

/** A result, with what it rests on. */
export interface Outcome<Result = unknown> {
  result: Result;
  /** The basis of this result and of each one that went into it, by analysis. */
  bases: Record<string, string>;
  readings: Partial<Record<Kind, Reading>>;
}

function header(name: string, version: number, basis: string): Uint8Array {
  return pack({ analysis: name, version, basis });
}

/** Two items of CBOR: a header that says what the outcome is, then the outcome. */
export function packOutcome({ name, version }: Analysis, outcome: Outcome): Uint8Array {
  return Buffer.concat([header(name, version, outcome.bases[name]), pack(outcome)]);
}

/** The outcome's own CBOR, if the bytes are whole and were written by this version of this analysis. */
export function verifiedOutcome(
  { name, version }: Analysis,
  entry: ResultEntry,
  bytes: Uint8Array,
): Uint8Array | undefined {
  const expected = header(name, version, entry.basis);
  const isExpected = Buffer.compare(expected, bytes.subarray(0, expected.length)) === 0;
  return isExpected && sha256(bytes) === entry.blob ? bytes.subarray(expected.length) : undefined;
}
