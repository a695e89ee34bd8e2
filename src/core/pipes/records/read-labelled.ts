import { InputError } from '../../errors';
import { gather, sum, tabulate } from '../../numeric/arrays';
import { readCategories } from '../../table/categories';
import type { Mapping } from '../../table/mapping';
import { columnType, sampleCells } from '../../table/profile';
import type { TableReader } from '../../table/reader';
import { assignRoles, nameScore, ROW_COUNTER, type Roles } from '../../table/roles';
import { RowSieve, whereLabel } from '../../table/row-filter';
import { type Column, cellText, fileNames, type Table } from '../../table/table';
import { squashed } from '../../table/text';
import { msg, quoted } from '../../wording/message';
import { couldIdentify } from './id-join';
import { CLEAR_NAME_SCORE, LABELLED_ROLES } from './roles';
import { isNo, isYes } from './yes-no';

/** A table with one row a pipe and a 0/1 outcome, as in Phạm, Hồ and Nguyễn (2020). */
export interface Labelled {
  inputNames: string[];
  inputs: Float32Array[];
  target: Float32Array;
  /** The rows of the table that are used. `target` and each of `inputs` have an entry for each. */
  rows: Int32Array;
}

type LabelledRoles = Roles<keyof typeof LABELLED_ROLES>;

/** A text column with more values than this would add too many inputs, so it is left out. Chosen by judgement. */
const MOST_LEVELS = 12;

export function isYesOrNo(column: Column): boolean {
  const cells = sampleCells(column);
  return cells.length > 0 && cells.every((cell) => isYes(cell) || isNo(cell));
}

export function labelledRoles(table: Table, mapping: Mapping): LabelledRoles {
  const roles = assignRoles(table, LABELLED_ROLES, mapping.roles);
  const guessed = (role: keyof LabelledRoles) => mapping.roles?.[role] === undefined;
  if (guessed('target') && !(roles.target && isYesOrNo(roles.target))) roles.target = table.columns.findLast(isYesOrNo);
  if (guessed('pipe_id') && roles.pipe_id && !couldIdentify(roles.pipe_id, table.rowCount)) roles.pipe_id = undefined;
  // Columns called only "x" and "y" may well be inputs.
  for (const role of ['lon', 'lat'] as const)
    if (guessed(role) && nameScore(roles[role]?.name ?? '', LABELLED_ROLES[role]) < CLEAR_NAME_SCORE)
      roles[role] = undefined;
  return roles;
}

/** A numeric column is one input, as it is. A small category is one-hot encoded, and anything else is left out. */
function inputsFrom(
  column: Column,
  reader: TableReader,
  sieve: RowSieve,
  rows: Int32Array,
): { name: string; values: Float32Array }[] {
  const type = columnType(column);
  const isRowCounter = ROW_COUNTER.test(squashed(column.name)) && couldIdentify(column, reader.table.rowCount);
  if (type === 'number' && !isRowCounter) {
    const { values } = reader.numbers(column);
    sieve.remark('assumed', msg`${column.name} is missing, so it is put at the middle of its range`, (row) =>
      Number.isNaN(values[row]),
    );
    return [{ name: column.name, values: new Float32Array(gather(values, rows)) }];
  }
  const { codes, labels } = readCategories(column);
  if (type === 'text' && labels.length > 1 && labels.length <= MOST_LEVELS) {
    return labels.map((label, code) => ({
      name: `${column.name} = ${label}`,
      values: tabulate(Float32Array, rows.length, (at) => Number(codes[rows[at]] === code)),
    }));
  }
  reader.note(
    msg`${column.name} is not an input: it is neither a measurement nor a category with 2 to ${MOST_LEVELS} values`,
  );
  return [];
}

export function readLabelled(reader: TableReader, roles: LabelledRoles): Labelled {
  const { table } = reader;
  const file = fileNames(table);
  const { target: outcome } = roles;
  if (table.rowCount === 0) throw new InputError(msg`${file} has a header but no rows.`);
  if (!outcome)
    throw new InputError(msg`${file} has no column of 0 and 1 to learn. Say which column holds the outcome.`);
  const sieve = new RowSieve(reader);
  sieve.setAside(
    msg`${outcome.name} is empty`,
    whereLabel(outcome, (label) => label === ''),
  );
  const rows = sieve.kept();
  const stray = rows.find(whereLabel(outcome, (label) => !isYes(label) && !isNo(label)));
  if (stray !== undefined)
    throw new InputError(
      msg`${outcome.name} must hold only 0 or 1, but ${reader.place(stray)} has ${quoted([cellText(outcome, stray)])}.`,
    );
  const positive = whereLabel(outcome, isYes);
  const target = tabulate(Float32Array, rows.length, (at) => Number(positive(rows[at])));
  const positives = sum(target);
  if (positives === 0 || positives === rows.length) {
    throw new InputError(
      msg`${outcome.name} in ${file} has only one class: every row is ${target[0] ?? 'empty'}. Training needs rows of both 0 and 1.`,
    );
  }
  // Columns are taken in order of name, so that moving a column does not change which starting weights it meets.
  const columns = table.columns.toSorted((a, b) => (squashed(a.name) < squashed(b.name) ? -1 : 1));
  const inputs = columns
    .filter((column) => !Object.values(roles).includes(column))
    .flatMap((column) => inputsFrom(column, reader, sieve, rows));
  if (inputs.length === 0)
    throw new InputError(msg`${file} has no numeric or category columns to learn ${outcome.name} from.`);
  return { inputNames: inputs.map(({ name }) => name), inputs: inputs.map(({ values }) => values), target, rows };
}
