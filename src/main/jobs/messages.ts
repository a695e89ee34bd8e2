import { type Asked, askedBy, TableQuestion } from '../../core/analysis/table-question';
import { InputError } from '../../core/errors';
import type { Progress, Report } from '../../core/runner';
import type { Message } from '../../core/wording/message';

/** An error on its way between threads, which would otherwise lose its class. */
export interface Failure {
  /** Only for a fault in what the user gave. */
  description?: Message;
  /** Only for a question that the user can answer. */
  asked?: Asked;
  message: string;
  stack?: string;
  /** For a system error, such as a full disk. */
  code?: string;
}

export type Outcome<Output> = { output: Output } | { failure: Failure };

export async function outcomeOf<Output>(work: () => Output | Promise<Output>): Promise<Outcome<Output>> {
  try {
    return { output: await work() };
  } catch (error) {
    const { message, stack, code }: NodeJS.ErrnoException = error instanceof Error ? error : new Error(String(error));
    const description = error instanceof InputError ? error.description : undefined;
    return { failure: { description, asked: askedBy(error), message, stack, code } };
  }
}

function errorOf({ asked, description, message }: Failure): Error {
  if (asked) return new TableQuestion(asked);
  return description ? new InputError(description) : new Error(message);
}

export function settle<Output>(outcome: Outcome<Output>): Output {
  if ('output' in outcome) return outcome.output;
  const { stack, code } = outcome.failure;
  throw Object.assign(errorOf(outcome.failure), { stack, code });
}

/** Milliseconds between reports of epochs, which can come by the thousand. */
const REPORT_GAP = 15;

export function throttled(send: Report): Report {
  let last = 0;
  return (progress: Progress) => {
    const time = performance.now();
    if (progress.epoch && time - last < REPORT_GAP) return;
    if (progress.epoch) last = time;
    send(progress);
  };
}
