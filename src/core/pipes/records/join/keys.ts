// Finds the pair of columns by which a second table joins the pipes.

import { tabulate } from '../../../numeric/arrays';
import { sampleCells } from '../../../table/profile';
import { assignRoles, nameScore, ROW_COUNTER } from '../../../table/roles';
import { asText, type Column, type Table } from '../../../table/table';
import { keyOf, labelOf, squashed } from '../../../table/text';
import { IdIndex } from '../id-index';
import { couldIdentify } from '../id-join';
import { rowLabels } from '../read-pipes';
import { CLEAR_NAME_SCORE, PIPE_ROLES } from '../roles';

// The thresholds and weights in this file were all chosen by judgement.

/** A key of the second table may repeat, as over the pieces of a line, but seldom on more rows than this on average. */
const MOST_ROWS_PER_KEY = 4;
/** With at least this share of distinct values, a column has one row for each key, apart from slips. */
export const UNIQUE_SHARE = 0.8;
/** A pair is not considered unless this share of one side's keys is found on the other. */
const LEAST_FOUND = 0.3;
/** Content alone shows a key if the share found beats chance by this much, over this many distinct keys. */
const LEAST_LEAD_OVER_CHANCE = 0.4;
const LEAST_KEYS = { codes: 10, numbers: 30 };
/** Chance is how well whole numbers join once they are moved by these. */
const SHIFTS = [-3, -2, -1, 1, 2, 3];
/** Two tables list the same things if each has this share of the other's keys. */
const SAME_LIST_SHARE = 0.9;
/** A pair's score is the share found, adjusted by these. */
const SCORE_WEIGHTS = { chance: 1 / 2, namesAgree: 1 / 2, uniqueness: 1 / 2 };
/** A pair within this of the best score is its rival, unless the two pick the same row for this share of the pipes. */
const RIVAL_MARGIN = 0.15;
const LEAST_AGREEMENT = 0.95;
/** A header of this many letters or fewer, such as "id" or "code", does not say what it identifies. */
const LONGEST_BARE_NAME = 4;

export interface KeyPair {
  pipes: Column;
  other: Column;
}

export interface ScoredPair extends KeyPair {
  score: number;
  /** Whether the values or the names show that this is a key, and not numbers that join by luck. */
  convincing: boolean;
  /** Whether they show it so well that nobody need have said that the table is meant to be joined. */
  unmistakable: boolean;
}

/** What is known of one column's keys. The whole set is made only for a column that could identify its rows. */
interface Keys {
  column: Column;
  sample: string[];
  all?: Set<string>;
  /** Distinct keys for each row. */
  uniqueness: number;
  isPipeId: boolean;
}

const isWhole = (key: string) => /^\d+$/.test(key);

function distinctKeys(cells: readonly string[]): Set<string> {
  const keys = new Set<string>();
  for (const cell of cells) keys.add(keyOf(labelOf(cell)));
  keys.delete('');
  return keys;
}

function keysOf(table: Table, mostRowsPerKey: number): Keys[] {
  const roles = assignRoles(table, PIPE_ROLES);
  const measurements = [roles.length_m, roles.installed, roles.retired, roles.lon, roles.lat];
  const candidates = table.columns.filter((column) => !measurements.includes(column));
  return candidates.map((column) => {
    const identifies = couldIdentify(column, table.rowCount / mostRowsPerKey);
    const all = identifies ? distinctKeys(asText(column).values) : undefined;
    return {
      column,
      sample: [...distinctKeys(sampleCells(column))],
      all,
      uniqueness: (all?.size ?? 0) / table.rowCount,
      isPipeId: column === roles.pipe_id,
    };
  });
}

/** The share of one column's sampled keys that the other has, and the share that luck would give. */
function overlap({ sample }: Keys, { all }: Keys): { found: number; chance: number; beatsChance: boolean } {
  if (!all || sample.length === 0) return { found: 0, chance: 0, beatsChance: false };
  const found = sample.filter((key) => all.has(key)).length / sample.length;
  const numbers = sample.filter(isWhole);
  const shifted = numbers.flatMap((key) => SHIFTS.map((shift) => String(Number(key) + shift)));
  const chance = shifted.filter((key) => all.has(key)).length / (SHIFTS.length * sample.length);
  const enough = sample.length >= (numbers.length > sample.length / 2 ? LEAST_KEYS.numbers : LEAST_KEYS.codes);
  return { found, chance, beatsChance: enough && found - chance >= LEAST_LEAD_OVER_CHANCE };
}

function scorePair(pipes: Keys, other: Keys): ScoredPair | undefined {
  // The second table may cover only a few of the pipes, or list much besides them, so either way round will do.
  const forward = overlap(pipes, other);
  const backward = overlap(other, pipes);
  const { found, chance, beatsChance } = forward.found >= backward.found ? forward : backward;
  if (found < LEAST_FOUND) return undefined;

  const columns = [pipes.column, other.column];
  const names = columns.map(({ name }) => squashed(name));
  const countsRows = names.some((name) => ROW_COUNTER.test(name));
  const isUnique = other.uniqueness >= UNIQUE_SHARE;
  const sameName = names[0] === names[1] && !countsRows && names[0].length > LONGEST_BARE_NAME;
  const bothNamePipes = columns.every(({ name }) => nameScore(name, PIPE_ROLES.pipe_id) >= CLEAR_NAME_SCORE);
  const namesAgree = bothNamePipes || (sameName && isUnique);
  const bothIds = pipes.isPipeId && other.isPipeId;
  const sameList = bothIds && !countsRows && Math.min(forward.found, backward.found) >= SAME_LIST_SHARE;
  const sameCodes = bothIds && !other.sample.some(isWhole);
  const enoughKeys = Math.min(pipes.sample.length, other.sample.length) >= LEAST_KEYS.codes;
  return {
    pipes: pipes.column,
    other: other.column,
    score:
      found -
      chance * SCORE_WEIGHTS.chance +
      Number(namesAgree) * SCORE_WEIGHTS.namesAgree +
      other.uniqueness * SCORE_WEIGHTS.uniqueness,
    convincing: namesAgree || sameList || sameCodes || (beatsChance && (isUnique || pipes.isPipeId)),
    unmistakable: isUnique && enoughKeys && (namesAgree || beatsChance),
  };
}

/** Every pair whose values join at all: the convincing ones first, and then by score. */
export function keyPairs(pipes: Table, other: Table): ScoredPair[] {
  const theirs = keysOf(other, MOST_ROWS_PER_KEY).filter(({ all }) => all);
  if (theirs.length === 0) return [];
  return keysOf(pipes, 1)
    .flatMap((ours) => theirs.flatMap((keys) => scorePair(ours, keys) ?? []))
    .sort((a, b) => Number(b.convincing) - Number(a.convincing) || b.score - a.score);
}

/** For each row of the pipes, the rows of the other table that have its key. */
export function matchingRows(pair: KeyPair, other: Table): number[][] {
  const index = new IdIndex(rowLabels(pair.other, other.rowCount));
  const { codes, values } = asText(pair.pipes);
  const rowsOfValue = values.map(labelOf).map((label) => (label === '' ? [] : index.find(label)));
  return Array.from(codes, (code) => rowsOfValue[code]);
}

/** For each row of the pipes, the first of its matching rows, or -1. */
export function firstMatches(matches: number[][]): Int32Array {
  return tabulate(Int32Array, matches.length, (row) => matches[row][0] ?? -1);
}

function agree(first: KeyPair, second: KeyPair, other: Table): boolean {
  const firstRows = firstMatches(matchingRows(first, other));
  const secondRows = firstMatches(matchingRows(second, other));
  const matched = firstRows.filter((row) => row >= 0).length;
  return firstRows.filter((row, pipe) => row >= 0 && row === secondRows[pipe]).length >= LEAST_AGREEMENT * matched;
}

/** The best of the pairs, if it is convincing and no rival would join the rows otherwise. */
export function clearPair([best, ...rest]: ScoredPair[], other: Table): ScoredPair | undefined {
  if (!best?.convincing) return undefined;
  const rivals = rest.filter(({ convincing, score }) => convincing && score > best.score - RIVAL_MARGIN);
  return rivals.every((rival) => agree(best, rival, other)) ? best : undefined;
}

/** Whether a table of no known kind has, beyond doubt, one row for each value of a key that the pipes have too. */
export function canJoin(pipes: Table, other: Table): boolean {
  return keyPairs(pipes, other).some(({ unmistakable }) => unmistakable);
}
