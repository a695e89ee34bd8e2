import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { BroadcastChannel, Worker } from 'node:worker_threads';
import type { Report } from '../../core/runner';
import type { JobName, JobOutput, JobRequest } from './jobs';
import { type Outcome, settle } from './messages';

/** Keeps the main thread free by running every job in a worker. One idle worker is kept, with the files that it has read. */
export class JobPool {
  private idle?: Worker;

  constructor(private readonly script: URL) {}

  /** Starts a worker ahead of need, so that the first job does not wait for it to load. */
  warmUp(): void {
    this.idle ??= this.start();
  }

  async run<Name extends JobName>(
    request: Omit<JobRequest<Name>, 'channel'>,
    signal: AbortSignal,
    report: Report,
  ): Promise<JobOutput<Name>> {
    signal.throwIfAborted();
    const worker = this.idle ?? this.start();
    this.idle = undefined;

    const channel = new BroadcastChannel(randomUUID());
    channel.onmessage = (event) => report(event.data);
    const over = new AbortController();
    const listening = { signal: AbortSignal.any([signal, over.signal]) };
    let outcome: Outcome<JobOutput<Name>>;
    try {
      worker.postMessage({ ...request, channel: channel.name } satisfies JobRequest);
      const died = once(worker, 'exit', listening).then(() =>
        Promise.reject(new Error('The worker thread stopped unexpectedly.')),
      );
      [outcome] = await Promise.race([once(worker, 'message', listening), died]);
    } catch (error) {
      void worker.terminate();
      this.warmUp();
      throw error;
    } finally {
      over.abort();
      channel.close();
    }
    // After a fault of ours, the worker's state is not to be trusted.
    if ('failure' in outcome && !outcome.failure.description) void worker.terminate();
    else this.keep(worker);
    return settle(outcome);
  }

  async close(): Promise<void> {
    await this.idle?.terminate();
  }

  private keep(worker: Worker): void {
    void this.idle?.terminate();
    this.idle = worker;
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    const forget = () => {
      if (this.idle === worker) this.idle = undefined;
    };
    worker.on('error', forget).on('exit', forget).unref();
    return worker;
  }
}
