import { InputError } from '../errors';
import type { Text } from '../wording/message';
import { counted, figure, msg } from '../wording/message';

const MB = 2 ** 20;

/** Well above any utility's exports, and low enough that a job fits in a thread's memory. */
const LIMITS = {
  fileBytes: { most: 1024 * MB, describe: (most: number) => msg`${figure(most / MB)} MB in a file` },
  /** JavaScript strings end near 512 MB. */
  textBytes: { most: 400 * MB, describe: (most: number) => msg`${figure(most / MB)} MB in a text file or spreadsheet` },
  unzippedBytes: { most: 2048 * MB - 1, describe: (most: number) => msg`${figure(most / MB)} MB once unzipped` },
  archivedFiles: { most: 10_000, describe: (most: number) => msg`${figure(most)} files in an archive` },
  rows: { most: 2_000_000, describe: (most: number) => counted(most, 'row') },
  columns: { most: 1000, describe: (most: number) => counted(most, 'column') },
  cells: { most: 100_000_000, describe: (most: number) => counted(most, 'cell') },
};

export function checkLimit(file: Text, what: keyof typeof LIMITS, amount: number): void {
  const { most, describe } = LIMITS[what];
  if (amount <= most) return;
  throw new InputError(
    msg`${file} is past the limit of ${describe(most)}. Export only the rows and columns that you need.`,
  );
}

export function checkTableSize(file: string, rows: number, columns: number): void {
  checkLimit(file, 'rows', rows);
  checkLimit(file, 'columns', columns);
  checkLimit(file, 'cells', rows * columns);
}
