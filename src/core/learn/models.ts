import { sum } from '../numeric/arrays';
import { type Booster, boosting } from './boosting';
import type { Columns, Examples } from './examples';
import { effectAt, type Glm, glm } from './glm';
import type { FitOptions, Learner } from './learner';
import { type Perceptron, perceptron } from './perceptron';
import type { Sets } from './train';

type Fitted = Glm | Perceptron | Booster;
export type ModelKind = Fitted['kind'];

/** A straight line in each input, given beforehand, and what was learned on top of it. */
export type Model<Learned extends Fitted = Fitted> = Learned & {
  prior: { slope: number; mean: number }[];
  /** The inputs that varied in training, which are all that the learner was given. */
  used: number[];
};

const LEARNERS: Record<ModelKind, Learner<Fitted>> = { glm, ann: perceptron, boosting };

function addPrior(prior: Model['prior'], inputs: Columns, parts: Columns): void {
  prior.forEach(({ slope, mean }, input) => {
    if (slope === 0) return;
    const column = inputs[input];
    const part = parts[input];
    for (let row = 0; row < part.length; row++) part[row] += slope * (column[row] - mean);
  });
}

/** Fits a model of one kind. The prior lines enter as offsets, so the learner fits only the departure from them. */
export function fitModel<Kind extends ModelKind>(
  kind: Kind,
  { training, validation }: Sets,
  options: FitOptions,
): Model<Extract<Fitted, { kind: Kind }>> {
  const prior = training.inputs.map((column, input) => ({
    slope: options.priorSlopes?.[input] ?? 0,
    mean: sum(column) / column.length,
  }));
  const varying = training.inputs.flatMap((column, input) =>
    column.some((value) => value !== column[0]) ? input : [],
  );
  const used = varying.length > 0 ? varying : [0];
  const shifted = (set: Examples) => {
    const offsets = set.offsets?.slice() ?? new Float32Array(set.targets[0].length);
    addPrior(
      prior,
      set.inputs,
      prior.map(() => offsets),
    );
    return { ...set, offsets, inputs: used.map((input) => set.inputs[input]) };
  };
  const fitted = LEARNERS[kind].fit(
    { training: shifted(training), validation: validation && shifted(validation) },
    options,
  );
  return { ...(fitted as Extract<Fitted, { kind: Kind }>), prior, used };
}

/** A model's output for each row, as a constant and the part owed to each group of inputs. */
export function explain(
  model: Model,
  inputs: Columns,
  groupOf: readonly number[],
): { constant: number; parts: Columns } {
  const parts = Array.from({ length: Math.max(...groupOf) + 1 }, () => new Float32Array(inputs[0].length));
  const byInput = groupOf.map((group) => parts[group]);
  addPrior(model.prior, inputs, byInput);
  const usedInputs = model.used.map((input) => inputs[input]);
  const usedParts = model.used.map((input) => byInput[input]);
  return { constant: LEARNERS[model.kind].addParts(model, usedInputs, usedParts), parts };
}

/** A model's output for each row, before any offset or link function. */
export function predict(model: Model, inputs: Columns): Float32Array {
  const { constant, parts } = explain(
    model,
    inputs,
    inputs.map(() => 0),
  );
  return parts[0].map((part) => part + constant);
}

/** One input's whole effect in a GLM, whose inputs do not interact. */
export function effectOf({ terms, prior, used }: Model<Glm>, input: number): (value: number) => number {
  const term = terms[used.indexOf(input)];
  const { slope, mean } = prior[input];
  return (value) => (term ? effectAt(term, value) : 0) + slope * (value - mean);
}
