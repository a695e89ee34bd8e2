import { InputError } from '../errors';
import { gather } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { readCategories } from '../table/categories';
import { requireAnswers } from '../table/mapping';
import type { TableReader } from '../table/reader';
import { requireColumn } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { type Column, fileNames } from '../table/table';
import { squashed } from '../table/text';
import { msg, quoted } from '../wording/message';
import type { Rows } from './model';
import { orderInTime } from './order';
import type { LabSettings } from './settings';
import { couldBeInput, type Variable, valuesOf, variableOf } from './variables';

export interface TrainingRows {
  /** Neither these nor the target have been given a scale yet. */
  inputs: Variable[];
  target: Variable;
  /** In order of time if `dated`, and otherwise shuffled. */
  rows: Rows;
  dated: boolean;
}

/** Chosen by judgement: it leaves three rows to stop on, and three to test on. */
const LEAST_ROWS = 20;
/** A note names at most this many columns. */
const MOST_NAMED = 10;

function inputColumns(reader: TableReader, outcome: Column, settings: LabSettings): Column[] {
  const { table } = reader;
  const chosen = settings.inputs?.map((name) => requireColumn(table, name)) ?? table.columns.filter(couldBeInput);
  // They are sorted so that moving a column in the file does not change which starting weights it meets.
  const columns = chosen
    .filter((column) => column !== outcome)
    .sort((a, b) => (squashed(a.name) < squashed(b.name) ? -1 : 1));
  if (columns.length === 0 && settings.model !== 'time-lagged')
    throw new InputError(msg`There is no input to learn ${outcome.name} from.`);
  const unused = table.columns
    .filter((column) => column !== outcome && !columns.includes(column))
    .map(({ name }) => name);
  if (!settings.inputs && unused.length > 0)
    reader.note(msg`Not inputs, being neither measurements nor small categories: ${quoted(unused, MOST_NAMED)}`);
  return columns;
}

/** Reads the target and the inputs from the rows that have a target. */
export function readTrainingRows(reader: TableReader, settings: LabSettings): TrainingRows {
  if (reader.table.rowCount === 0) throw new InputError(msg`${fileNames(reader.table)} has a header but no rows.`);
  const outcome = requireColumn(reader.table, settings.target);
  const columns = inputColumns(reader, outcome, settings);
  const sieve = new RowSieve(reader);
  // A column with only two values, such as 0 and 1, is a yes or a no.
  const target = variableOf(outcome, !!settings.classes || readCategories(outcome).labels.length <= 2);
  const inputs = columns.map((column) => variableOf(column, false));
  const targetValues = valuesOf(reader, outcome, target);
  const inputValues = columns.map((column, at) => valuesOf(reader, column, inputs[at]));
  sieve.setAsideUnreadable(outcome, msg`a number`, (row) => Number.isNaN(targetValues[row]));
  sieve.setAside(msg`${outcome.name} is empty`, (row) => Number.isNaN(targetValues[row]));
  for (const [at, { name }] of columns.entries())
    sieve.remark('assumed', msg`${name} is missing, so it is put at the middle`, (row) =>
      Number.isNaN(inputValues[at][row]),
    );
  const { rows: order, dated } = orderInTime(reader, sieve.kept(), settings.model === 'time-lagged');
  requireAnswers(reader.questions);
  if (order.length < LEAST_ROWS)
    throw new InputError(msg`There are only ${order.length} usable rows; training needs at least ${LEAST_ROWS}.`);
  if (!dated) new Random(settings.seed).shuffle(order);
  const rows = { target: gather(targetValues, order), inputs: inputValues.map((values) => gather(values, order)) };
  return { inputs, target, rows, dated };
}
