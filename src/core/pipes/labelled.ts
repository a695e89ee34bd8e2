import { InputError } from '../errors';
import { type Geometry, takeShapes } from '../geometry/geometry';
import { type Sweep, type SweepOptions, sweepHiddenSizes } from '../learn/sweep';
import { gather, sum, tabulate } from '../numeric/arrays';
import type { Runner } from '../runner';
import { readCategories } from '../table/categories';
import { type Mapping, requireAnswers } from '../table/mapping';
import { parseNumber } from '../table/numbers';
import { columnType, sampleCells } from '../table/profile';
import type { TableReader } from '../table/reader';
import { assignRoles, nameScore, ROW_COUNTER, type Roles } from '../table/roles';
import { RowSieve, whereLabel } from '../table/row-filter';
import {
  type Column,
  cellText,
  fileNames,
  numberColumn,
  type Table,
  tableOf,
  textColumn,
  withSourceColumns,
} from '../table/table';
import { squashed } from '../table/text';
import { msg, quoted } from '../wording/message';
import { couldIdentify } from './records/id-join';
import { rowLabels } from './records/read-pipes';
import { LABELLED_ROLES } from './records/roles';

/** A table with one row a pipe and a 0/1 outcome, as in the pipe-break paper. */
export interface Labelled {
  inputNames: string[];
  inputs: Float32Array[];
  target: Float32Array;
  rows: Int32Array;
}

export interface LabelledResult {
  sweep: Sweep;
  inputNames: string[];
  /** These run beside the sweep's scores. */
  target: Float32Array;
  rows: Int32Array;
  ids: string[];
  geometry?: Geometry;
}

type LabelledRoles = Roles<keyof typeof LABELLED_ROLES>;

const MOST_LEVELS = 12;
export const isYes = (label: string) =>
  /^(y|yes|true|t|co|是)$/.test(squashed(label)) || parseNumber(label)?.point === 1;
const isNo = (label: string) => /^(n|no|false|f|khong|否)$/.test(squashed(label)) || parseNumber(label)?.point === 0;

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
    if (guessed(role) && nameScore(roles[role]?.name ?? '', LABELLED_ROLES[role]) < 3) roles[role] = undefined;
  return roles;
}

/** Numeric columns are taken as they are, and small categories become one input for each level. */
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
  if (!(sum(target) % rows.length > 0)) {
    throw new InputError(
      msg`${outcome.name} in ${file} has only one class: every row is ${target[0] ?? 'empty'}. Training needs rows of both 0 and 1.`,
    );
  }
  // In order of name, so that moving a column does not change which starting weights it meets.
  const columns = table.columns.toSorted((a, b) => (squashed(a.name) < squashed(b.name) ? -1 : 1));
  const inputs = columns.flatMap((column): [string, Float32Array][] => {
    if (Object.values(roles).includes(column)) return [];
    const type = columnType(column);
    if (type === 'number' && !(ROW_COUNTER.test(squashed(column.name)) && couldIdentify(column, table.rowCount))) {
      const { values } = reader.numbers(column);
      sieve.remark('assumed', msg`${column.name} is missing, so it is put at the middle of its range`, (row) =>
        Number.isNaN(values[row]),
      );
      return [[column.name, new Float32Array(gather(values, rows))]];
    }
    const { codes, labels } = readCategories(column);
    if (type === 'text' && labels.length > 1 && labels.length <= MOST_LEVELS) {
      return labels.map((label, code) => [
        `${column.name} = ${label}`,
        tabulate(Float32Array, rows.length, (at) => Number(codes[rows[at]] === code)),
      ]);
    }
    reader.note(
      msg`${column.name} is not an input: it is neither a measurement nor a category with 2 to ${MOST_LEVELS} values`,
    );
    return [];
  });
  if (inputs.length === 0)
    throw new InputError(msg`${file} has no numeric or category columns to learn ${outcome.name} from.`);
  return { inputNames: inputs.map(([name]) => name), inputs: inputs.map(([, values]) => values), target, rows };
}

export async function trainLabelled(
  reader: TableReader,
  options: SweepOptions,
  runner: Runner,
): Promise<LabelledResult> {
  const { table, mapping } = reader;
  const roles = labelledRoles(table, mapping);
  const { inputNames, inputs, target, rows } = readLabelled(reader, roles);
  requireAnswers(reader.questions);
  const labels = rowLabels(roles.pipe_id, table.rowCount);
  return {
    sweep: await sweepHiddenSizes(inputs, target, options, runner),
    inputNames,
    target,
    rows,
    ids: Array.from(rows, (row) => labels[row] || `row-${table.lines[row]}`),
    geometry: table.geometry && takeShapes(table.geometry, rows),
  };
}

/** Every row's score, and whether it was held out: only those rows' scores are free of their own outcome. */
export function scoreTable({ sweep, rows, geometry }: LabelledResult, source: Table): Table {
  const held = new Set(sweep.heldOut);
  const own = [
    numberColumn(
      'score',
      Array.from(sweep.scores, (score) => Number(Math.min(1, Math.max(0, score)).toFixed(5))),
    ),
    textColumn('held_out', rows.length, (at) => (held.has(at) ? 'yes' : 'no')),
  ];
  return { ...tableOf('scores', '', rows.length, withSourceColumns(own, source, rows), geometry), crs: source.crs };
}
