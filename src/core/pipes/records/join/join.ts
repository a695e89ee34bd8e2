// Adds other tables' columns and shapes to the pipes, by a shared key. The pipes keep their rows, whatever is joined.

import { InputError } from '../../../errors';
import { alignWith } from '../../../formats/place';
import { type Geometry, LINE, mainKind, POLYGON } from '../../../geometry/geometry';
import { indicesWhere } from '../../../numeric/arrays';
import type { SketchedTable } from '../../../table/end-points';
import type { Finding, Mapping, Question } from '../../../table/mapping';
import { findColumn } from '../../../table/roles';
import { cellText, distinctNames, fileNames, type Table } from '../../../table/table';
import { counted, figure, type Message, msg, quoted } from '../../../wording/message';
import { shapeCaveat } from './caveat';
import { ALL_ROLES, joinColumns, SHARED_ROLES } from './columns';
import { joinRole, readKeyNames, writeKeyNames } from './correction';
import { withExportsCombined } from './exports';
import { clearPair, firstMatches, type KeyPair, keyPairs, matchingRows, UNIQUE_SHARE } from './keys';
import { fillShapes, hasShape } from './shapes';

/** More pairs than this would not be read through. */
const MOST_CHOICES = 4;

export interface JoinedPipes {
  table: Table;
  findings: Finding[];
  /** Set if some of the table's shapes only show roughly where a pipe is. `exact` has the others. */
  approximate?: { caveat: Message; exact?: Geometry };
}

function withFinding(joined: JoinedPipes, finding: Omit<Finding, 'rows'> & Partial<Finding>): JoinedPipes {
  if (finding.rows?.length === 0) return joined;
  return { ...joined, findings: [...joined.findings, { rows: new Int32Array(), ...finding }] };
}

function keyQuestion(other: Table, pairs: KeyPair[], text: Message): Question {
  const choices = pairs.slice(0, MOST_CHOICES).map((pair) => ({
    answer: writeKeyNames({ pipes: pair.pipes.name, other: pair.other.name }),
    label: msg`Join ${pair.pipes.name} to ${pair.other.name}`,
  }));
  return {
    topic: 'role',
    column: joinRole(other.name),
    text,
    choices: [...choices, { answer: '', label: msg`Do not join it` }],
  };
}

/** The pair that the user chose or, within what they chose, the one that is clear. */
function settledPair(pipes: Table, other: Table, pairs: ReturnType<typeof keyPairs>, chosen?: string) {
  const names = readKeyNames(chosen);
  const ours = findColumn(pipes, names.pipes);
  const theirs = findColumn(other, names.other);
  if (ours && theirs) return { pipes: ours, other: theirs };
  // A chosen column that is not there is asked about, and never silently replaced.
  if ((names.pipes && !ours) || (names.other && !theirs)) return undefined;
  const allowed = pairs.filter((pair) => pair.pipes === (ours ?? pair.pipes) && pair.other === (theirs ?? pair.other));
  return ours || theirs ? allowed.at(0) : clearPair(allowed, other);
}

function withShapes(joined: JoinedPipes, other: SketchedTable, matches: number[][], shared: boolean): JoinedPipes {
  const { table } = joined;
  const shapes = other.geometry;
  if (!shapes || mainKind(shapes) === POLYGON) return joined;
  const file = fileNames(other);
  const rows = indicesWhere(
    table.rowCount,
    (row) => !hasShape(table.geometry, row) && matches[row].some((match) => hasShape(shapes, match)),
  );
  if (rows.length === 0) return joined;
  if (table.geometry && table.geometry.geographic !== shapes.geographic)
    return withFinding(joined, {
      effect: 'noted',
      text: msg`The shapes of ${file} are not used, since only one of the two files has a coordinate system`,
    });

  const { crs, sourceBounds } = table.geometry ? table : other;
  const drawn = { ...table, geometry: fillShapes(table.geometry, shapes, matches), crs, sourceBounds, ownShapes: true };
  const { approximate } = joined;
  if (!shared && !other.straightLines && mainKind(shapes) === LINE) {
    const stillApproximate = approximate && { ...approximate, exact: fillShapes(approximate.exact, shapes, matches) };
    return withFinding(
      { ...joined, table: drawn, approximate: stillApproximate },
      { effect: 'noted', text: msg`Its shape is from ${file}`, rows },
    );
  }
  const caveat = shapeCaveat(file, other.straightLines);
  const exact = approximate ? approximate.exact : table.geometry;
  return withFinding(
    { ...joined, table: drawn, approximate: { caveat, exact } },
    { effect: 'assumed', text: caveat, rows },
  );
}

function joinBy(before: JoinedPipes, other: Table, pair: KeyPair, alternatives: Question): JoinedPipes {
  const pipes = before.table;
  const file = fileNames(other);
  const matches = matchingRows(pair, other);
  const rows = firstMatches(matches);
  const matched = rows.filter((row) => row >= 0);
  // Where many pipes share a row, that row is about something else, such as their street.
  const shared = new Set(matched).size < UNIQUE_SHARE * matched.length;
  const repeated = indicesWhere(pipes.rowCount, (row) => matches[row].length > 1);
  const unmatched = indicesWhere(pipes.rowCount, (row) => rows[row] < 0);
  // The first piece of a line does not give the length of the whole.
  const inPieces = repeated.length > 0 && other.geometry !== undefined;
  const open = shared ? SHARED_ROLES : ALL_ROLES.filter((role) => role !== 'length_m' || !inPieces);
  const example = (among: Int32Array) => quoted([among.length > 0 ? cellText(pair.pipes, among[0]) : '']);

  let joined = withFinding(
    { ...before, table: { ...pipes, columns: joinColumns(pipes, other, pair.other, rows, open) } },
    {
      effect: 'noted',
      text: msg`${file} is joined by its ${pair.other.name} and the pipes' ${pair.pipes.name}, which matches ${figure(matched.length)} of ${counted(pipes.rowCount, 'row')}`,
      alternatives,
    },
  );
  joined.table.notes = [...pipes.notes, ...other.notes];
  joined = withFinding(joined, {
    effect: 'noted',
    text: msg`Its ${pair.pipes.name}, such as ${example(unmatched)}, is not in ${file}, so it takes nothing from there`,
    rows: unmatched,
  });
  joined = withFinding(joined, {
    effect: 'assumed',
    text: msg`Its ${pair.pipes.name}, such as ${example(repeated)}, is on several rows of ${file}, so it takes the columns of the first`,
    rows: repeated,
  });
  return withShapes(joined, other, matches, shared);
}

async function joinTable(joined: JoinedPipes, given: Table, mapping: Mapping): Promise<JoinedPipes> {
  const pipes = joined.table;
  const other = await alignWith(pipes, given);
  const file = fileNames(other);
  if (other.rowCount === 0) throw new InputError(msg`${file} has no rows to join to the pipes.`);
  const chosen = mapping.roles?.[joinRole(other.name)];
  const pairs = keyPairs(pipes, other);
  const which = msg`Which columns join ${file} to the pipes?`;
  if (chosen === null) {
    const question = keyQuestion(other, pairs, which);
    const alternatives = pairs.length > 0 ? { ...question, choices: question.choices.slice(0, -1) } : undefined;
    return withFinding(joined, { effect: 'noted', text: msg`${file} is not joined, as you chose`, alternatives });
  }

  const pair = settledPair(pipes, other, pairs, chosen);
  if (!pair) {
    const text = pairs.length > 0 ? which : msg`No column of ${file} was found to share its values with the pipes.`;
    const questions = [...(pipes.questions ?? []), keyQuestion(other, pairs, text)];
    return { ...joined, table: { ...pipes, questions } };
  }
  const others = pairs.filter(
    (rival) => rival.convincing && (rival.pipes !== pair.pipes || rival.other !== pair.other),
  );
  return joinBy(joined, other, pair, keyQuestion(other, others, which));
}

/** A table's name tells its key and its columns from another's, and two workbooks may each have a "Sheet1". */
export function distinctlyNamed(tables: Table[]): Table[] {
  return distinctNames(tables.map(({ name }) => name)).map((name, at) => ({ ...tables[at], name }));
}

/** Joins each table in turn, so a later one may use a key that an earlier one brought. `mapping` is the pipes'. */
export async function joinTables(pipes: Table, others: Table[], mapping: Mapping): Promise<JoinedPipes> {
  let joined: JoinedPipes = { table: pipes, findings: [] };
  for (const other of withExportsCombined(pipes, distinctlyNamed(others)))
    joined = await joinTable(joined, other, mapping);
  return joined;
}
