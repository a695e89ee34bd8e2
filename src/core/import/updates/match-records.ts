// Finds which rows of a newer export are records that are already held. The shares here were chosen by judgement.

import { DAY } from '../../calendar';
import { extent } from '../../numeric/arrays';
import { columnType } from '../../table/profile';
import { ROW_COUNTER } from '../../table/roles';
import { squashed } from '../../table/text';
import type { Field } from './comparable';
import { isEqual, rowKeys, SHAPE } from './comparable';
import type { Pairing } from './pairing';
import type { ExportRules } from './rules';

/** Ids that restart each year, or in each district, collide. An id is believed if this share of its pairs look alike. */
const LEAST_ALIKE_IF_NAMED = 0.5;
/** A column that is not named as an id must do better, since a row number would pass the lower bar. */
const LEAST_ALIKE_IF_UNNAMED = 0.9;
/** An export is a repeat of what is held if this share of their overlap pairs off, and that is at least this many rows. */
const LEAST_REPEATED = 0.8;
const LEAST_REPEATED_ROWS = 10;
/** An export that repeats no row is one of corrections if this share of its rows match held ones. */
const LEAST_CORRECTED = 0.5;
/** Undated rows can be equal by chance, so they must make up this share of the smaller table, or begin the newer. */
const LEAST_UNDATED_OVERLAP = 0.5;
const LEAST_LEADING_ROWS = 3;

/** The fields that a newer export shares with the rows that are held. */
export interface Shared {
  all: Field[];
  /** Those that are about the record, and not about the export, as a row number is. */
  content: Field[];
  /** Those of them that bear on a result. */
  compared: Field[];
  date?: Field;
}

type Pair = [newer: number, older: number];

function withRoles({ all }: Shared, roles: string[] = []): Field[] {
  return roles.flatMap((role) => all.find((field) => field.role === role) ?? []);
}

function isUniqueAmong(values: Float64Array, rows: number[]): boolean {
  const filled = rows.map((row) => values[row]).filter((value) => !Number.isNaN(value));
  return filled.length > rows.length / 2 && new Set(filled).size === filled.length;
}

/** Two rows look alike if they agree on some, or on every one, of the facts that say which record a row is. */
function alikeTest(shared: Shared, rules: ExportRules, how: 'some' | 'every'): (pair: Pair) => boolean {
  // A sampling point is the same all through a log, so there only the date tells.
  const onlyDate = rules.form === 'log' && !rules.identityIsUnique;
  const telling = withRoles(shared, onlyDate ? ['date'] : [...(rules.identityRoles ?? []), SHAPE]);
  const columns = telling.map((field) => field.values());
  return ([newer, older]) => {
    // An export may lack a column altogether, and a fact that one row lacks tells nothing.
    const known = columns.filter((values) => !Number.isNaN(values[newer] + values[older]));
    return known.length === 0 || known[how]((values) => values[newer] === values[older]);
  };
}

/** The fields that make up the rows' own id, if they have one that both sides use in the same way. */
function findId(pairing: Pairing, shared: Shared, rules: ExportRules): Field[] | undefined {
  const holds = (fields: Field[], least: number, how: 'some' | 'every') => {
    const isAlike = alikeTest(shared, rules, how);
    const pairs = pairing.candidates(idKeys(fields));
    return pairs.length > 0 && pairs.filter(isAlike).length >= least * pairs.length;
  };
  const named = withRoles(shared, rules.idRoles);
  if (named[0] && named[0].role === rules.idRoles?.[0])
    return holds(named, LEAST_ALIKE_IF_NAMED, 'some') ? named : undefined;
  if (rules.form !== 'log' || !rules.identityIsUnique) return undefined;
  const unnamed = shared.all.find(
    (field) =>
      !field.role &&
      !isRowCounter(field) &&
      !field.parts.some((part) => part && columnType(part) === 'date') &&
      isUniqueAmong(field.values(), pairing.newer) &&
      isUniqueAmong(field.values(), pairing.older) &&
      holds([field], LEAST_ALIKE_IF_UNNAMED, 'every'),
  );
  return unnamed && [unnamed];
}

export function isRowCounter({ name }: Field): boolean {
  return ROW_COUNTER.test(squashed(name));
}

/** A row whose id is empty has no key. */
function idKeys(fields: Field[]): (row: number) => string | undefined {
  const ids = fields[0].values();
  const keyOf = rowKeys(fields);
  return (row) => (Number.isNaN(ids[row]) ? undefined : keyOf(row));
}

function isRealOverlap(pairs: Pair[], { older, newer }: Pairing): boolean {
  const paired = new Set(pairs.map(([row]) => row));
  const leads = newer.slice(0, LEAST_LEADING_ROWS).every((row) => paired.has(row));
  return leads || pairs.length >= LEAST_UNDATED_OVERLAP * Math.min(older.length, newer.length);
}

/** A date on the first of a month, at midnight, may stand for the whole month or year. */
function isToTheDay(time: number): boolean {
  return !Number.isNaN(time) && (time % DAY !== 0 || new Date(time).getUTCDate() !== 1);
}

/**
 * Of the pairs that agree on a record's identity but not to the letter, those that are corrections. The others are
 * further records: a second sample that day, or a second break in a log that gives only years.
 */
function correctionsAmong(
  similar: Pair[],
  exact: Pair[],
  pairing: Pairing,
  shared: Required<Shared>,
  rules: ExportRules,
): Pair[] {
  const paired = exact.length + similar.length;
  const isMostlyExact = exact.length >= LEAST_REPEATED * paired;
  const ids = withRoles(shared, rules.idRoles?.slice(0, 1)).at(0)?.values();
  // Records with different ids of their own are different records, however alike.
  const lacksId = ([newer, older]: Pair) => !ids || Number.isNaN(ids[newer] + ids[older]);
  // A column that is made afresh for each export, as some ids are, leaves hardly a row the same to the letter.
  const dates = shared.date.values();
  const [start, end] = extent(pairing.newer.map((row) => dates[row]));
  const inSpan = pairing.older.filter((row) => dates[row] >= start && dates[row] <= end).length;
  const isRepeat = exact.length < similar.length && paired >= Math.max(LEAST_REPEATED_ROWS, LEAST_REPEATED * inSpan);
  if (isRepeat && (rules.identityIsUnique || rules.mayBeRestated)) return similar;
  if (!rules.identityIsUnique) {
    const [first, last] = extent(exact.map(([, older]) => older));
    return similar.filter((pair) => isMostlyExact && lacksId(pair) && pair[1] > first && pair[1] < last);
  }

  // In an export that shares nothing else with what is held, a pair that corrects nothing is chance.
  const overlaps = exact.length > 0 || similar.length >= LEAST_CORRECTED * pairing.newer.length;
  const corrects = ([newer, older]: Pair) =>
    shared.compared.some(({ values }) => !isEqual(values()[newer], values()[older]));
  return similar.filter((pair) => (overlaps || corrects(pair)) && lacksId(pair) && isToTheDay(dates[pair[0]]));
}

/** Pairs rows by what they say: first those that are the same to the letter, then those that have been corrected. */
function pairByContent(pairing: Pairing, shared: Shared, rules: ExportRules, isFree: (row: number) => boolean): void {
  const keyed = (fields: Field[]) => {
    const keyOf = rowKeys(fields);
    return (row: number) => (isFree(row) ? keyOf(row) : undefined);
  };
  const exact = shared.content.length > 0 ? pairing.candidates(keyed(shared.content)) : [];
  if (!shared.date && !isRealOverlap(exact, pairing)) return;
  pairing.accept(exact);

  const identity = withRoles(shared, [...(rules.identityRoles ?? []), SHAPE]);
  // A date alone does not say which break it was.
  if (!shared.date || identity.length < (rules.identityIsUnique ? 2 : 1)) return;
  const similar = pairing.candidates(keyed(identity));
  pairing.accept(correctionsAmong(similar, exact, pairing, { ...shared, date: shared.date }, rules));
}

/** Pairs rows by their own id where they have one, and otherwise by content. Gives the id's fields, if it was used. */
export function matchRecords(pairing: Pairing, shared: Shared, rules: ExportRules): Field[] | undefined {
  const id = findId(pairing, shared, rules);
  if (!id) {
    pairByContent(pairing, shared, rules, () => true);
    return undefined;
  }
  const idOf = idKeys(id);
  const contentOf = rowKeys(shared.compared);
  // Among rows with one id, such as the pieces of a pipe, each first takes its own copy.
  pairing.accept(pairing.candidates((row) => idOf(row) && `${idOf(row)} ${contentOf(row)}`));
  pairing.accept(pairing.candidates(idOf));
  pairByContent(pairing, shared, rules, (row) => idOf(row) === undefined);
  return id;
}
