import { type Columns, type Examples, takeExamples } from '../../learn/examples';
import type { FitOptions } from '../../learn/learner';
import { explain, fitModel, type Model, predict } from '../../learn/models';
import { indicesWhere } from '../../numeric/arrays';
import type { Task } from '../../runner';
import { msg } from '../../wording/message';

export interface MemberJob {
  kind: Model['kind'];
  examples: Examples;
  /** Rows whose lot lies in [from, to) are held out to stop training. */
  validation?: { lot: Float32Array; from: number; to: number };
  options: Omit<FitOptions, 'onEpoch'>;
  number: number;
}

/** Fits one model of an ensemble, and gives its output on every row too. */
export const fitMember: Task<MemberJob, { model: Model; outputs: Float32Array }> = {
  name: 'fitMember',
  run({ kind, examples, validation, options, number }, report) {
    const part = (held: boolean, { lot, from, to }: NonNullable<typeof validation>) =>
      takeExamples(
        examples,
        indicesWhere(lot.length, (row) => (lot[row] >= from && lot[row] < to) === held),
      );
    const sets = validation
      ? { training: part(false, validation), validation: part(true, validation) }
      : { training: examples };
    const run = `${kind} ${number}`;
    const model = fitModel(kind, sets, {
      ...options,
      onEpoch: (epoch, training, checked) =>
        report({ stage: msg`Training`, epoch: { run, epoch, training, validation: checked } }),
    });
    return { model, outputs: predict(model, examples.inputs) };
  },
};

export const explainMember: Task<{ model: Model; inputs: Columns; groupOf: number[] }, ReturnType<typeof explain>> = {
  name: 'explainMember',
  run: ({ model, inputs, groupOf }) => explain(model, inputs, groupOf),
};
