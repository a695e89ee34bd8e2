import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Report, Runner, Task } from '../../core/runner';
import type { Message } from '../../core/wording/message';
import { type Batch, type Finished, workThrough } from './batch';
import { settle } from './messages';

/** Each thread holds its own copy of a job's inputs, and more than this seldom have work. */
const MOST_THREADS = 8;

export function defaultThreads(): number {
  return Number(process.env.MAINSTAY_THREADS) || Math.min(MOST_THREADS, availableParallelism());
}

/** The calling thread and its helpers. Ending the calling thread ends them too, which is how a job is cancelled. */
export class Team {
  private readonly helpers = new Set<Worker>();
  private batches = 0;

  /** The helpers start at once, so that they load while the caller is still reading its files. */
  constructor(private readonly threads = defaultThreads()) {
    this.recruit();
  }

  runner(report: Report, channel?: string): Runner {
    return { report, map: (task, inputs, stage) => this.map(task, inputs, stage, report, channel) };
  }

  private recruit(): void {
    while (this.helpers.size < this.threads - 1) {
      const helper = new Worker(new URL('./helper.js', import.meta.url));
      helper.on('error', () => this.helpers.delete(helper)).unref();
      this.helpers.add(helper);
    }
  }

  private async map<Input, Output>(
    task: Task<Input, Output>,
    inputs: Input[],
    stage: Message,
    report: Report,
    channel?: string,
  ): Promise<Output[]> {
    this.recruit();
    const batch: Batch<Input> = {
      id: ++this.batches,
      task: task.name,
      stage,
      inputs,
      counters: new Int32Array(new SharedArrayBuffer(8)),
      channel,
    };
    const helpers = [...this.helpers].slice(0, Math.max(0, inputs.length - 1));
    const outputs: Output[] = [];
    let waiting = inputs.length;
    let release = () => {};
    report({ stage, fraction: 0 });
    try {
      await new Promise<void>((resolve, reject) => {
        const deliver = ({ batch: id, index, outcome }: Finished<Output>) => {
          if (id !== batch.id) return;
          try {
            outputs[index] = settle(outcome);
            if (--waiting === 0) resolve();
          } catch (error) {
            reject(error);
          }
        };
        release = () => {
          for (const helper of helpers) helper.off('message', deliver).off('error', reject).unref();
        };
        for (const helper of helpers) helper.on('message', deliver).on('error', reject).postMessage(batch);
        for (const helper of helpers) helper.ref();
        if (inputs.length === 0) resolve();
        workThrough(batch, task, report, deliver).catch(reject);
      });
      return outputs;
    } finally {
      release();
    }
  }
}
