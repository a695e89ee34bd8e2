import { InputError } from '../core/errors';
import type { Message } from '../core/wording/message';
import { msg } from '../core/wording/message';

const FULL = msg`The disk is full. Free some space and try again`;

const SYSTEM_ERRORS: Record<string, Message> = {
  ENOENT: msg`There is no such file or folder`,
  EACCES: msg`Permission was refused`,
  EPERM: msg`Permission was refused`,
  EROFS: msg`The disk is read-only`,
  EBUSY: msg`The file is open in another program`,
  EISDIR: msg`That is a folder, not a file`,
  ENOTDIR: msg`Part of the path is not a folder`,
  EEXIST: msg`A file is in the way`,
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  ELOCKED: msg`Another copy of Mainstay is saving this project. Try again`,
  EADDRINUSE: msg`That port is in use`,
  ERR_WORKER_OUT_OF_MEMORY: msg`The job ran out of memory. Try it on part of the data`,
};

/** One line for the user, whatever went wrong. */
export function describeError(error: unknown): Message {
  if (error instanceof InputError) return error.description;
  const { code = '', path, message = String(error) } = error as NodeJS.ErrnoException;
  if (!Object.hasOwn(SYSTEM_ERRORS, code)) return msg`Mainstay hit a fault of its own, and changed nothing: ${message}`;
  const cause = SYSTEM_ERRORS[code];
  return path && cause !== FULL ? msg`${cause}: ${path}` : msg`${cause}.`;
}
