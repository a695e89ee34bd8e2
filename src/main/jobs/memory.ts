import { totalmem } from 'node:os';
import { InputError } from '../../core/errors';
import { msg } from '../../core/wording/message';

const MB = 2 ** 20;
/** Measured: a job's peak is within this much, plus this many times the size of its files as text. */
const [BASE, GROWTH] = [150 * MB, 14];
const UNPACKED = 6;

/** Refuses, before any of it is read, a job that would not fit in three quarters of the machine's memory. */
export function checkMemory(files: { name: string; size: number }[]): void {
  const limit =
    Number(process.env.MAINSTAY_MEMORY_MB) * MB || 0.75 * Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const needed = files.reduce(
    (total, { name, size }) =>
      total +
      GROWTH * size * (/\.(zip|kmz|xlsx|ods)$/i.test(name) ? UNPACKED : Number(!/\.(pmtiles|png|jpe?g)$/i.test(name))),
    BASE,
  );
  if (needed > limit)
    throw new InputError(
      msg`These files need more memory than this computer can spare. Export only the rows and columns that you need.`,
    );
}
