import { type Columns, type Examples, takeExamples } from '../../learn/examples';
import type { FitOptions } from '../../learn/learner';
import { explain, fitModel, type Model, predict } from '../../learn/models';
import type { Sets } from '../../learn/train';
import { indicesWhere } from '../../numeric/arrays';
import type { Task } from '../../runner';
import { msg } from '../../wording/message';

export interface MemberJob {
  kind: Model['kind'];
  examples: Examples;
  /** The examples whose `foldDraw` lies in [from, to) are held out for early stopping. */
  validation?: { foldDraw: Float32Array; from: number; to: number };
  options: Omit<FitOptions, 'onEpoch'>;
  /** Counts from 1 among the members of its kind, and names its training curve. */
  number: number;
}

export interface FittedMember {
  model: Model;
  /** Its log relative rate for every example, the held-out ones included. */
  outputs: Float32Array;
}

function splitExamples({ examples, validation }: MemberJob): Sets {
  if (!validation) return { training: examples };
  const { foldDraw, from, to } = validation;
  const isHeldOut = (row: number) => foldDraw[row] >= from && foldDraw[row] < to;
  const trainingRows = indicesWhere(foldDraw.length, (row) => !isHeldOut(row));
  const validationRows = indicesWhere(foldDraw.length, isHeldOut);
  return { training: takeExamples(examples, trainingRows), validation: takeExamples(examples, validationRows) };
}

/** Fits one member of an ensemble. */
export const fitMember: Task<MemberJob, FittedMember> = {
  name: 'fitMember',
  run(job, report) {
    const { kind, examples, options, number } = job;
    const run = `${kind} ${number}`;
    const model = fitModel(kind, splitExamples(job), {
      ...options,
      onEpoch: (epoch, training, validation) =>
        report({ stage: msg`Training`, epoch: { run, epoch, training, validation } }),
    });
    return { model, outputs: predict(model, examples.inputs) };
  },
};

/** Splits a member's output into a constant and a part for each factor. `groupOf` gives each input's factor. */
export const explainMember: Task<{ model: Model; inputs: Columns; groupOf: number[] }, ReturnType<typeof explain>> = {
  name: 'explainMember',
  run: ({ model, inputs, groupOf }) => explain(model, inputs, groupOf),
};
