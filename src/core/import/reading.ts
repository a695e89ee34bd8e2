import type { Finding } from '../table/mapping';
import type { TableReader } from '../table/reader';
import { fileNames } from '../table/table';
import type { Message } from '../wording/message';

/** What reading a table assumed or set aside, in brief. It travels with every result that rests on the table. */
export interface Reading {
  /** The names of the table's files. */
  file: string;
  rowCount: number;
  notes: Message[];
  findings: (Pick<Finding, 'effect' | 'text' | 'alternatives'> & {
    count: number;
    /** The first few of its rows, numbered as in the file. */
    lines: number[];
  })[];
}

const LINES_LISTED = 3;

export function readingOf({ table, findings }: TableReader): Reading {
  return {
    file: fileNames(table),
    rowCount: table.rowCount,
    notes: table.notes,
    findings: findings.map(({ effect, text, rows, alternatives }) => ({
      effect,
      text,
      alternatives,
      count: rows.length,
      lines: Array.from(rows.subarray(0, LINES_LISTED), (row) => table.lines[row]),
    })),
  };
}
