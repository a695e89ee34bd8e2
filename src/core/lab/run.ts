import { InputError } from '../errors';
import { type ClassScores, scoreClasses } from '../learn/classes';
import { takeExamples } from '../learn/examples';
import { fitRidge } from '../learn/ridge';
import { standardScale } from '../learn/scaling';
import type { Training } from '../learn/train';
import { extent, gather, indices, sum, systematicSample } from '../numeric/arrays';
import type { Report } from '../runner';
import type { TableReader } from '../table/reader';
import { msg } from '../wording/message';
import { type Effect, effectsOf } from './effects';
import { fitLab } from './fit';
import { type LabModel, predictRows, type Rows, signalsOf } from './model';
import type { LabSettings } from './settings';
import { readTrainingRows } from './training-rows';
import { encode, type Variable } from './variables';

export type LabScores = ClassScores | { mae: number; rmse: number; r2: number };

export interface LabRun {
  settings: LabSettings;
  model: LabModel;
  training?: Training;
  /** Whether the test rows are the latest, and not a random draw. */
  dated: boolean;
  testRows: number;
  scores: LabScores;
  /** A linear model's scores on the same rows. */
  baseline: LabScores;
  /** Some of the test rows, to plot where the target is a number. */
  sample: { actual: Float64Array; predicted: Float32Array };
  /** One for each of the model's inputs, in the same order. */
  effects: Effect[];
}

/** Where the training and the validation rows end. A 70/15/15 split is MATLAB's default. */
const TRAINING_END = 0.7;
const VALIDATION_END = 0.85;
/** Chosen by judgement: just enough to make the linear model solvable when inputs repeat one another. */
const BASELINE_PENALTY = 0.01;
/** More points than this would only blot a scatter plot. */
const MOST_SAMPLED = 1500;

function score(model: LabModel, rows: Rows, test: Int32Array): LabScores {
  const outputs = predictRows(model, rows).map((column) => gather(column, test));
  const actual = gather(rows.target, test);
  if (model.target.levels) return scoreClasses(outputs, actual);
  const errors = actual.map((value, row) => outputs[0][row] - value);
  const rmse = Math.sqrt(sum(errors.map((error) => error ** 2)) / test.length);
  return { mae: sum(errors.map(Math.abs)) / test.length, rmse, r2: 1 - (rmse / standardScale(actual).spread) ** 2 };
}

/** Gives a number the scale and the range of its training values. A category needs neither. */
function scaled(variable: Variable, training: Float64Array): Variable {
  return variable.levels ? variable : { ...variable, ...standardScale(training), range: extent(training) };
}

/** Trains on 70% of the rows, stops on 15% and tests on 15%, beside a linear model. Dated rows are split in order of time. */
export function runLab(reader: TableReader, settings: LabSettings, report: Report): LabRun {
  const { rows, dated, ...unscaled } = readTrainingRows(reader, settings);
  const all = indices(rows.target.length);
  const trainingEnd = Math.round(TRAINING_END * all.length);
  const validationEnd = Math.round(VALIDATION_END * all.length);
  const split = { training: all.slice(0, trainingEnd), validation: all.slice(trainingEnd, validationEnd) };
  const test = all.slice(validationEnd);
  const target = scaled(unscaled.target, rows.target.subarray(0, trainingEnd));
  const inputs = unscaled.inputs.map((input, at) => scaled(input, rows.inputs[at].subarray(0, trainingEnd)));
  if (target.levels && new Set(gather(rows.target, test)).size < 2)
    throw new InputError(
      msg`The test rows all have the same ${target.name}, so they cannot show whether a model works. More rows of the other classes are needed.`,
    );
  const lagged = settings.model === 'time-lagged';
  const examples = { inputs: signalsOf({ inputs, target }, rows, lagged), targets: encode(target, rows.target) };
  const { training, ...learned } = fitLab(examples, split, !!target.levels, settings, report);
  const model = { inputs, target, ...learned };
  const linear: LabModel = {
    inputs,
    target,
    network: fitRidge(takeExamples(examples, split.training), BASELINE_PENALTY),
    memory: lagged ? { kind: 'delay', depth: 0, mu: 1 } : undefined,
  };
  const shown = systematicSample(test, MOST_SAMPLED);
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
