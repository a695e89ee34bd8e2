import { CallError } from './client';
import { createStore } from './store';

export interface Notice {
  text: string;
  tone: 'error' | 'info';
  /** The question that stopped the work, and how to try again once it is answered. */
  stopped?: NonNullable<CallError['asked']> & { retry(): void };
}

export const notice = createStore<Notice | null>(null);

/** Runs something that the user asked for. If it fails they are told why, and it gives undefined. */
export async function attempt<Value>(
  work: () => Promise<Value>,
  { keepNotice = false } = {},
): Promise<Value | undefined> {
  if (!keepNotice) notice.update(() => null);
  try {
    return await work();
  } catch (error) {
    const asked = error instanceof CallError ? error.asked : undefined;
    notice.update(() => ({
      text: (error as Error).message,
      tone: error instanceof CallError && error.cancelled ? 'info' : 'error',
      stopped: asked && { ...asked, retry: () => void attempt(work) },
    }));
    return undefined;
  }
}
