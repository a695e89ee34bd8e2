// A long table has a row for each series at each time. Its keys, such as station and variable, say whose a row is.
import { gather, indicesWhere } from '../numeric/arrays';
import { type Categories, labelAt, readCategories } from '../table/categories';
import type { Mapping } from '../table/mapping';
import { columnType, sampleCells } from '../table/profile';
import { TableReader } from '../table/reader';
import type { Column, Table } from '../table/table';
import { squashed } from '../table/text';
import { MOST_SERIES, measuresOf, namedAs, readSeriesTimes, type SeriesRoles, seriesRoles, timeColumns } from './roles';

// All were chosen by judgement.
/** A table is long if this share of its rows repeat a time. */
const LONG_SHARE = 0.2;
/** It may be if a smaller share do, as when one variable is read less often, but more than the clocks going back explain. */
const RARE_SHARE = 0.02;
const LEAST_REPEATS = 13;
/** Keys are believed if they leave at most this share of the repeats unexplained. */
const UNEXPLAINED_SHARE = 0.05;
/** A column of numbers is a key only if each of its values turns up at about this share of the times. */
const LEAST_PRESENCE = 0.3;
const MOST_GUESSED_KEYS = 4;

const isNamedAsVariable = namedAs('variableNames');

/** A code for each row, the same for rows that are alike, and how many codes there are. */
interface Partition {
  codes: Int32Array;
  count: number;
}

function partitionBy(values: Float64Array): Partition {
  const codeOf = new Map<number, number>();
  const codes = new Int32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const code = codeOf.get(values[at]) ?? codeOf.size;
    codeOf.set(values[at], code);
    codes[at] = code;
  }
  return { codes, count: codeOf.size };
}

function divided({ codes }: Partition, key: Categories): Partition {
  const width = key.labels.length + 1;
  return partitionBy(new Float64Array(codes).map((code, at) => code * width + key.codes[at] + 1));
}

/** The further columns that tell apart the rows that share a time and the `known` keys; none unless they do so fully. */
function guessKeys(table: Table, roles: SeriesRoles, known: Column[], times: Float64Array): Column[] {
  const rows = indicesWhere(times.length, (row) => !Number.isNaN(times[row]));
  const categoriesOf = (column: Column): Categories => {
    const { codes, labels } = readCategories(column);
    return { codes: gather(codes, rows), labels };
  };
  let partition = known.map(categoriesOf).reduce(divided, partitionBy(gather(times, rows)));
  const repeats = rows.length - partition.count;
  const isLong = repeats > 0 && repeats >= LONG_SHARE * rows.length;
  if (!isLong && repeats < Math.max(LEAST_REPEATS, RARE_SHARE * rows.length)) return [];

  const measures = measuresOf(table, roles);
  const mostCodes = rows.length / partition.count / LEAST_PRESENCE;
  const mayBeKey = (column: Column) =>
    !measures.includes(column) ||
    (isLong && measures.length > 1 && sampleCells(column).every((cell) => Number.isInteger(Number(cell))));
  const candidates = table.columns
    .filter((column) => !Object.values(roles).includes(column) && !known.includes(column) && mayBeKey(column))
    .map((column) => ({ column, ...categoriesOf(column) }))
    .filter(({ labels }) => labels.length > 0 && labels.length <= Math.min(MOST_SERIES, rows.length / 2))
    .filter(({ column, labels }) => !measures.includes(column) || labels.length <= mostCodes)
    .sort((a, b) => a.labels.length - b.labels.length);
  const isComplete = ({ count }: Partition) => rows.length - count <= UNEXPLAINED_SHARE * repeats;
  const keys: Column[] = [];
  while (keys.length < MOST_GUESSED_KEYS && candidates.length > 0) {
    const tried = candidates.map((key) => ({ column: key.column, partition: divided(partition, key) }));
    // Words are likelier keys than numbers, which could be readings.
    const useful = tried.filter((trial) => trial.partition.count > partition.count);
    const words = useful.filter(({ column }) => !measures.includes(column));
    const last = [...words, ...useful].find((trial) => isComplete(trial.partition));
    if (last) return [...keys, last.column];
    const [best] = (words.length > 0 ? words : useful).sort((a, b) => b.partition.count - a.partition.count);
    if (!best) break;
    keys.push(best.column);
    partition = best.partition;
  }
  return [];
}

/** The columns that name a row's series, from station to variable. There are none in a wide table. */
export function findKeys(table: Table, mapping: Mapping, roles: SeriesRoles, times: Float64Array): Column[] {
  if (mapping.roles?.series === null) return [];
  const named = roles.series ? [roles.series] : [];
  const variables = table.columns.filter(
    (column) => column !== roles.series && isNamedAsVariable(column) && columnType(column) === 'text',
  );
  const guessed = guessKeys(table, roles, [...named, ...variables], times);
  // They are sorted so that moving a column in the file does not rename the series.
  const byName = (a: Column, b: Column) => (squashed(a.name) < squashed(b.name) ? -1 : 1);
  return [...named, ...guessed.sort(byName), ...variables.sort(byName)];
}

/** The columns that together identify a reading: its date, its time and its keys. None if the table has no dates. */
export function seriesKeyColumns(table: Table, mapping: Mapping = {}): Column[] {
  const roles = seriesRoles(table, mapping);
  const timing = timeColumns(roles);
  if (timing.length === 0) return [];
  const times = readSeriesTimes(new TableReader(table, mapping), timing[0], roles);
  return [...timing, ...findKeys(table, mapping, roles, times)];
}

export interface Group {
  /** The values of the keys that tell it from the other groups. */
  label: string;
  rows: Int32Array;
}

/** Divides the rows by their keys. Each group keeps the rows' order. */
export function groupByKeys(keys: Column[], rows: Int32Array): Group[] {
  let groups: Group[] = [{ label: '', rows }];
  for (const key of keys.map((column) => readCategories(column))) {
    if (rows.every((row) => key.codes[row] === key.codes[rows[0]])) continue;
    groups = groups.flatMap((group) => {
      const members = new Map<number, number[]>();
      for (const row of group.rows) {
        const own = members.get(key.codes[row]) ?? [];
        own.push(row);
        members.set(key.codes[row], own);
      }
      return [...members]
        .sort(([a], [b]) => a - b)
        .map(([, own]) => ({ label: `${group.label} ${labelAt(key, own[0])}`.trim(), rows: new Int32Array(own) }));
    });
  }
  return groups;
}
