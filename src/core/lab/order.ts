import { InputError } from '../errors';
import type { TableReader } from '../table/reader';
import { assignRoles } from '../table/roles';
import { fileNames } from '../table/table';
import { readTimes, TIME_ROLES, withDateColumn } from '../table/timestamps';
import { msg } from '../wording/message';

/** The share of a sequence's times that must differ. Chosen by judgement, to let a few repeats through. */
const LEAST_DISTINCT = 0.95;

/** Sorts the rows by the table's dates, if it has any. A `sequence` must have one row for each time. */
export function orderInTime(
  reader: TableReader,
  rows: Int32Array,
  sequence: boolean,
): { rows: Int32Array; dated: boolean } {
  const { table, mapping } = reader;
  const named = assignRoles(table, TIME_ROLES, mapping.roles);
  // A date under another name, such as when a pipe was laid, is a fact about the row and not its time.
  const { date, time } = sequence ? withDateColumn(table, named, mapping.roles) : named;
  if (!date && sequence)
    throw new InputError(msg`A time-lagged network needs dated rows, and ${fileNames(table)} has no column of dates.`);
  if (!date) return { rows, dated: false };
  reader.note(msg`The rows are taken in order of ${date.name}`);
  const times = readTimes(reader, date, time);
  if (sequence && new Set(times).size < LEAST_DISTINCT * times.length)
    throw new InputError(
      msg`A time-lagged network needs one row for each time, but ${date.name} repeats or is empty. Filter the table to one site.`,
    );
  return { rows: rows.toSorted((a, b) => (times[a] || 0) - (times[b] || 0) || a - b), dated: true };
}
