import type { Message } from './wording/message';
import { translate } from './wording/translate';

/** A fault in what the user gave, with a message written for them. Any other error is a fault of ours. */
export class InputError extends Error {
  override name = 'InputError';

  /** `description` can be worded again in any locale; `message` is in the one that was active. */
  constructor(readonly description: Message) {
    super(translate(description));
  }
}

/** For `catch`, where bad input only means that something optional is not to be had. */
export function unlessBadInput(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
