import { InputError } from '../errors';
import type { Text } from '../wording/message';
import { msg, quoted } from '../wording/message';
import { columnType, holdsClockTimes, holdsDates, holdsNumbers } from './profile';
import { type Column, fileNames, type Table } from './table';
import { squashed } from './text';
import { splitHeader } from './units';

export interface RoleSpec {
  label: Text;
  content: 'any' | 'number' | 'date' | 'clock' | 'geometry';
  /** Comma-separated headers, likeliest first. They also match as words within a longer header. */
  names: string;
  /** Headers too vague to match except whole, and less likely than any of `names`. */
  vague?: string;
  /** Set for a role that gives a row's location. It is not guessed in a table that has shapes of its own. */
  locates?: boolean;
  /** Words that rule a header out. */
  never?: RegExp;
}

export type Roles<Role extends string> = Partial<Record<Role, Column>>;

export const ROW_COUNTER = /^(objectid\d*|fid|oid|gid|ogcfid|stt|no|row|index|序号)$/;

/** A Shapefile cuts its column names to this many bytes. */
const DBF_NAME_BYTES = 10;
/** Lets a column of shapes take its role whatever its header, while scoring below any match by name. */
const SHAPE_BONUS = 0.5;
const vocabularies = new Map<string, string[]>();

function vocabulary(names = ''): string[] {
  const words = vocabularies.get(names) ?? names.split(',').map(squashed).filter(Boolean);
  vocabularies.set(names, words);
  return words;
}

/** Whether a Shapefile may have cut this header short. A cut within a letter of several bytes loses up to two more. */
function mayBeTruncated(header: string): boolean {
  if (header.length === DBF_NAME_BYTES) return true;
  const bytes = new TextEncoder().encode(header).length;
  return bytes > header.length && bytes <= DBF_NAME_BYTES && bytes >= DBF_NAME_BYTES - 2;
}
/** How well a header names a role: 3 to 4 for a name, 2 to 3 for a vague one, 1 to 2 for a name within it; else 0. */
export function nameScore(header: string, { names, vague, never }: RoleSpec): number {
  const { words } = splitHeader(header);
  if (never?.test(words.join(' '))) return 0;
  const fullName = squashed(header);
  const withoutUnit = words.join('');
  const isWhole = (name: string) => name === withoutUnit || name === fullName;
  const truncated = fullName.length > 2 && mayBeTruncated(header);
  // Every run of neighbouring words, joined up.
  const runs = new Set(
    words.flatMap((_, first) =>
      words.slice(first).map((_word, extra) => words.slice(first, first + extra + 1).join('')),
    ),
  );
  // An earlier name in a list scores higher, but always less than 1 above the base, so that the bands never overlap.
  const ranked = (list: string[], base: number, test: (name: string) => boolean) => {
    const rank = list.findIndex(test);
    return rank < 0 ? 0 : base + 1 / (1.01 + rank / 10);
  };
  // Chinese has no spaces between its words, so such a name may match anywhere.
  const isWithin = (name: string) =>
    /^[a-z\d]+$/.test(name) ? name.length > 2 && runs.has(name) : withoutUnit.includes(name);
  return (
    ranked(vocabulary(names), 3, isWhole) ||
    ranked(vocabulary(vague), 2, isWhole) ||
    ranked(vocabulary(names), 2, (name) => truncated && name.startsWith(fullName)) ||
    ranked(vocabulary(names), 1, isWithin)
  );
}

function fits(column: Column, { content }: RoleSpec): boolean {
  if (content === 'number') return holdsNumbers(column);
  if (content === 'date') return holdsDates(column);
  if (content === 'clock') return holdsClockTimes(column);
  return content === 'geometry'
    ? columnType(column) === 'geometry'
    : !['empty', 'geometry'].includes(columnType(column));
}

/** Finds a column by the name that the user typed or saved, whatever its case and padding. */
export function findColumn(table: Table, name: string): Column | undefined {
  const loose = squashed(name);
  return (
    table.columns.find((column) => column.name === name) ??
    table.columns.find((column) => loose !== '' && squashed(column.name) === loose)
  );
}

export function requireColumn(table: Table, name: string): Column {
  const column = findColumn(table, name);
  if (column) return column;
  throw new InputError(
    msg`${fileNames(table)} has no column "${name}". Its columns are ${quoted(
      table.columns.map((other) => other.name),
      30,
    )}.`,
  );
}

/** Gives each role at most one column and each column one role: the user's choices, then the best by name and content. */
export function assignRoles<Role extends string>(
  table: Table,
  specs: Record<Role, RoleSpec>,
  chosen: Record<string, string | null> = {},
): Roles<Role> {
  const roles: Roles<Role> = {};
  const candidates: { role: Role; column: Column; score: number }[] = [];
  for (const [role, spec] of Object.entries(specs) as [Role, RoleSpec][]) {
    const name = chosen[role];
    if (name === null) continue;
    const picked = name === undefined ? undefined : findColumn(table, name);
    if (picked) roles[role] = picked;
    if (picked || (spec.locates && table.ownShapes)) continue;
    for (const column of table.columns) {
      const score = nameScore(column.name, spec) + (spec.content === 'geometry' ? SHAPE_BONUS : 0);
      if (score > 0 && !column.overlaid && fits(column, spec)) candidates.push({ role, column, score });
    }
  }
  for (const { role, column } of candidates.sort((a, b) => b.score - a.score)) {
    if (!roles[role] && !Object.values(roles).includes(column)) roles[role] = column;
  }
  return roles;
}

export function roleNames(roles: Roles<string>): Record<string, string> {
  return Object.fromEntries(Object.entries(roles).flatMap(([role, column]) => (column ? [[role, column.name]] : [])));
}

/** Whether the column holds measurements: numbers that are not row counts or ids. */
export function isMeasure(column: Column): boolean {
  return (
    columnType(column) === 'number' &&
    !ROW_COUNTER.test(squashed(column.name)) &&
    !/(^|[ _])(number|no|id)$/i.test(column.name)
  );
}
