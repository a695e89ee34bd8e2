import type { Message } from './wording/message';

export interface Progress {
  stage: Message;
  /** Share of the stage that is done, where that is known. */
  fraction?: number;
  /** The latest epoch of one training run, for a live curve. */
  epoch?: { run: string; epoch: number; training: number; validation: number };
}

export type Report = (progress: Progress) => void;

/** Work that any thread can do. Its input and output are plain data, and it is listed in tasks.ts. */
export interface Task<Input, Output> {
  name: string;
  run(input: Input, report: Report): Output | Promise<Output>;
}

/** How the library spreads work and reports on it. The host decides whether threads are involved. */
export interface Runner {
  /** Starts the inputs in order, so put the longest first. */
  map<Input, Output>(task: Task<Input, Output>, inputs: Input[], stage: Message): Promise<Output[]>;
  report: Report;
}

/** Does everything on the calling thread. */
export function inlineRunner(report: Report = () => {}): Runner {
  return {
    report,
    async map(task, inputs, stage) {
      const outputs = [];
      for (const input of inputs) {
        report({ stage, fraction: outputs.length / inputs.length });
        outputs.push(await task.run(input, report));
      }
      return outputs;
    },
  };
}
