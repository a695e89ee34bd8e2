import { totalmem } from 'node:os';
import { InputError } from '../../core/errors';
import { sum } from '../../core/numeric/arrays';
import { msg } from '../../core/wording/message';

const MB = 2 ** 20;
/** Measured: a job's peak is within this much, plus this many times the size of its files as text. */
const BASE = 150 * MB;
const GROWTH = 14;
/** About how many times its size a zipped format is as text. */
const UNPACKED = 6;
/** Of the machine's memory; the rest is for the window and the system. */
const USABLE_SHARE = 0.75;

function sizeAsText({ name, size }: { name: string; size: number }): number {
  if (/\.(pmtiles|png|jpe?g)$/i.test(name)) return 0;
  return /\.(zip|kmz|xlsx|ods)$/i.test(name) ? UNPACKED * size : size;
}

/** Refuses, before any of it is read, a job that would not fit in three quarters of the machine's memory. */
export function checkMemory(files: { name: string; size: number }[]): void {
  const installed = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const limit = Number(process.env.MAINSTAY_MEMORY_MB) * MB || USABLE_SHARE * installed;
  const needed = BASE + GROWTH * sum(files.map(sizeAsText));
  if (needed > limit)
    throw new InputError(
      msg`These files need more memory than this computer can spare. Export only the rows and columns that you need.`,
    );
}
