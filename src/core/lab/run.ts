import { InputError } from '../errors';
import { type ClassScores, scoreClasses } from '../learn/classes';
import { takeExamples } from '../learn/examples';
import { fitRidge } from '../learn/ridge';
import { standardScale } from '../learn/scaling';
import type { Training } from '../learn/train';
import { extent, gather, indices, quantiles, spreadSample, sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Report } from '../runner';
import { readCategories } from '../table/categories';
import { requireAnswers } from '../table/mapping';
import type { TableReader } from '../table/reader';
import { requireColumn } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { squashed } from '../table/text';
import { msg, quoted } from '../wording/message';
import { fitLab } from './fit';
import { type LabModel, predictRows, type Rows, signalsOf } from './model';
import { orderInTime } from './order';
import type { LabSettings } from './settings';
import { couldBeInput, encode, valuesOf, variableOf } from './variables';

export type LabScores = ClassScores | { mae: number; rmse: number; r2: number };

export interface LabRun {
  settings: LabSettings;
  model: LabModel;
  training?: Training;
  /** Whether the test rows are the latest, and not a random draw. */
  dated: boolean;
  testRows: number;
  scores: LabScores;
  baseline: LabScores;
  /** For a number, some of the test rows. */
  sample: { actual: Float64Array; predicted: Float32Array };
  /** The mean prediction, or chance of the last class, as each input in turn is set to each of `x`. */
  effects: { x: number[]; y: number[] }[];
}

const LEAST_ROWS = 20;
const EFFECT_ROWS = 1000;
const EFFECT_SHARES = [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95];

function score(model: LabModel, rows: Rows, test: Int32Array): LabScores {
  const [outputs, actual] = [predictRows(model, rows).map((column) => gather(column, test)), gather(rows.target, test)];
  if (model.target.levels) return scoreClasses(outputs, actual);
  const errors = actual.map((value, row) => outputs[0][row] - value);
  const rmse = Math.sqrt(sum(errors.map((error) => error ** 2)) / test.length);
  return { mae: sum(errors.map(Math.abs)) / test.length, rmse, r2: 1 - (rmse / standardScale(actual).spread) ** 2 };
}

/** Partial dependence (Friedman 2001). */
function effectsOf(model: LabModel, { inputs, target }: Rows): LabRun['effects'] {
  const some = model.memory
    ? indices(target.length).slice(-EFFECT_ROWS)
    : spreadSample(indices(target.length), EFFECT_ROWS);
  const rows = { inputs: inputs.map((values) => gather(values, some)), target: gather(target, some) };
  return model.inputs.map(({ levels }, input) => {
    const x = levels?.map((_, level) => level) ?? quantiles(inputs[input], EFFECT_SHARES);
    const at = (value: number) =>
      predictRows(model, { ...rows, inputs: rows.inputs.with(input, new Float64Array(some.length).fill(value)) });
    return { x, y: x.map((value) => sum(at(value).at(-1) ?? []) / some.length) };
  });
}

/** Trains on 70% of the rows, stops on 15% and tests on 15%, beside a linear model. Dated rows are split in order of time. */
export function runLab(reader: TableReader, settings: LabSettings, report: Report): LabRun {
  const { table } = reader;
  const lagged = settings.model === 'time-lagged';
  const outcome = requireColumn(table, settings.target);
  const columns = (settings.inputs?.map((name) => requireColumn(table, name)) ?? table.columns.filter(couldBeInput))
    .filter((column) => column !== outcome)
    // So that moving a column does not change which starting weights it meets.
    .sort((a, b) => (squashed(a.name) < squashed(b.name) ? -1 : 1));
  if (columns.length === 0 && !lagged) throw new InputError(msg`There is no input to learn ${outcome.name} from.`);
  const unused = settings.inputs
    ? []
    : table.columns.filter((column) => column !== outcome && !columns.includes(column));
  if (unused.length > 0)
    reader.note(
      msg`Not inputs, being neither measurements nor small categories: ${quoted(
        unused.map(({ name }) => name),
        10,
      )}`,
    );
  const sieve = new RowSieve(reader);
  const variables = [
    variableOf(outcome, !!settings.classes || readCategories(outcome).labels.length < 3),
    ...columns.map((column) => variableOf(column, false)),
  ];
  const read = [outcome, ...columns].map((column, at) => valuesOf(reader, column, variables[at]));
  sieve.setAside(msg`${outcome.name} is empty`, (row) => Number.isNaN(read[0][row]));
  for (const [at, { name }] of columns.entries())
    sieve.remark('assumed', msg`${name} is missing, so it is put at the middle`, (row) =>
      Number.isNaN(read[at + 1][row]),
    );
  const { rows: order, dated } = orderInTime(reader, sieve.kept(), lagged);
  requireAnswers(reader.questions);
  if (order.length < LEAST_ROWS)
    throw new InputError(msg`There are only ${order.length} usable rows; training needs at least ${LEAST_ROWS}.`);
  if (!dated) new Random(settings.seed).shuffle(order);

  const [fitted, checked] = [0.7, 0.85].map((share) => Math.round(share * order.length));
  const all = indices(order.length);
  const [split, test] = [[all.slice(0, fitted), all.slice(fitted, checked)], all.slice(checked)];
  const ordered = read.map((values) => gather(values, order));
  const [target, ...inputs] = variables.map((variable, at) =>
    variable.levels
      ? variable
      : {
          ...variable,
          ...standardScale(ordered[at].subarray(0, fitted)),
          range: extent(ordered[at].subarray(0, fitted)),
        },
  );
  const rows = { target: ordered[0], inputs: ordered.slice(1) };
  if (target.levels && new Set(gather(rows.target, test)).size < 2)
    throw new InputError(
      msg`The test rows all have the same ${target.name}, so they cannot show whether a model works. More rows of the other classes are needed.`,
    );
  const lessons = { inputs: signalsOf({ inputs, target }, rows, lagged), targets: encode(target, rows.target) };
  const { training, ...learned } = fitLab(lessons, split, !!target.levels, settings, report);
  const model = { inputs, target, ...learned };
  const linear: LabModel = {
    inputs,
    target,
    network: fitRidge(takeExamples(lessons, split[0]), 0.01),
    memory: lagged ? { kind: 'delay', depth: 0, mu: 1 } : undefined,
  };
  const shown = spreadSample(test, 1500);
  return {
    settings,
    model,
    training,
    dated,
    testRows: test.length,
    scores: score(model, rows, test),
    baseline: score(linear, rows, test),
    sample: { actual: gather(rows.target, shown), predicted: gather(predictRows(model, rows)[0], shown) },
    effects: effectsOf(model, rows),
  };
}
