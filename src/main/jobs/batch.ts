import type { Report, Task } from '../../core/runner';
import type { Message } from '../../core/wording/message';
import { type Outcome, outcomeOf } from './messages';

/** A list of inputs that every thread is given whole. Each takes the next unclaimed one until none is left. */
export interface Batch<Input = never> {
  id: number;
  task: string;
  stage: Message;
  inputs: Input[];
  /** Shared between the threads: how many inputs have been claimed, and how many finished. */
  counters: Int32Array;
  /** The BroadcastChannel for progress. The thread that leads the job is too busy to pass it on. */
  channel?: string;
}

export interface Finished<Output = unknown> {
  batch: number;
  index: number;
  outcome: Outcome<Output>;
}

export async function workThrough<Input, Output>(
  { id, stage, inputs, counters }: Batch<Input>,
  task: Task<Input, Output>,
  report: Report,
  deliver: (finished: Finished<Output>) => void,
): Promise<void> {
  for (let index = Atomics.add(counters, 0, 1); index < inputs.length; index = Atomics.add(counters, 0, 1)) {
    const outcome = await outcomeOf(() => task.run(inputs[index], (progress) => report({ ...progress, stage })));
    if ('failure' in outcome) Atomics.store(counters, 0, inputs.length);
    report({ stage, fraction: (Atomics.add(counters, 1, 1) + 1) / inputs.length });
    deliver({ batch: id, index, outcome });
  }
}
