import { isoTime } from '../calendar';
import { InputError } from '../errors';
import { gather } from '../numeric/arrays';
import { isYear } from '../table/dates';
import { columnType } from '../table/profile';
import type { TableReader } from '../table/reader';
import { assignRoles, isMeasure, type RoleSpec, type Roles } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { setAsideStrayDates } from '../table/stray-dates';
import { type Column, cellText, fileNames, type Table } from '../table/table';
import { unaccented } from '../table/text';
import { readTimes, TIME_ROLES, withDateColumn } from '../table/timestamps';
import { msg } from '../wording/message';

/** Natural frequencies, a row for each measurement, in order of date or, with no dates, as the file has them. */
export interface FrequencyRecords {
  labels: string[];
  /** In order of mode. `number` is the one in the column's name, or else its place. */
  modes: { name: string; number: number; hertz: Float64Array }[];
}

export const FREQUENCY_ROLES = {
  label: {
    label: msg`Name of the record`,
    content: 'any',
    headers: ['record_label'],
  },
} satisfies Record<string, RoleSpec>;

/** Matches headers such as "f1", "Mode 2", "3rd mode" and a bare "Hz", and captures the mode's number if there is one. */
const FREQUENCY =
  /(?:^|[^a-z])(?:f|fn|freq|frequency|mode|tan so|频率)[ _#-]*(\d+)|^(\d+)(?:st|nd|rd|th)? (?:mode|freq)|(?<![a-z])hz(?![a-z])/;
/** Chosen by judgement: more columns than this are unlikely all to be measured modes. */
const MOST_MODES = 12;

function frequencyColumns(table: Table): Column[] {
  return table.columns.filter((column) => FREQUENCY.test(unaccented(column.name)) && isMeasure(column));
}

export function looksLikeFrequencies(table: Table): boolean {
  const columns = frequencyColumns(table);
  return (
    columns.length >= 2 &&
    (columns.some(({ name }) => /hz|freq|mode/i.test(name)) || columns.length >= table.columns.length - 1)
  );
}

export function readMeasured(reader: TableReader): FrequencyRecords {
  const { table, mapping } = reader;
  const file = fileNames(table);
  const { label } = assignRoles(table, FREQUENCY_ROLES, mapping.roles);
  const named = frequencyColumns(table);
  const columns = named.length > 0 ? named : table.columns.filter((column) => column !== label && isMeasure(column));
  if (table.rowCount === 0) throw new InputError(msg`${file} has a header but no measurements.`);
  if (columns.length === 0 || columns.length > MOST_MODES)
    throw new InputError(
      msg`${file} needs from 1 to ${MOST_MODES} columns of frequencies, named like f1_hz and f2_hz.`,
    );
  const sieve = new RowSieve(reader);
  // A spreadsheet's serial numbers are dates only under a name that says so.
  const dated = label && columnType(label) === 'date' ? label : assignRoles(table, { date: TIME_ROLES.date }).date;
  const { date: dates, time } = withDateColumn<Roles<'date' | 'time'>>(table, { date: dated });
  const times = dates && readTimes(reader, dates, time);
  if (dates && times) setAsideStrayDates(reader, sieve, dates, times);
  const rows = sieve.kept();
  if (rows.length === 0) throw new InputError(msg`Every row of ${file} was set aside.`);
  // The first row is the intact state, so a list with the newest first must be turned round.
  if (times && rows.every((row) => !Number.isNaN(times[row]))) rows.sort((a, b) => times[a] - times[b] || a - b);
  const modes = columns.map((column, place) => {
    const [, numberAfter, numberBefore] = FREQUENCY.exec(unaccented(column.name)) ?? [];
    const { values } = reader.numbers(column);
    sieve.remark('assumed', msg`${column.name} is not above zero, so it counts as missing`, (row) => values[row] <= 0);
    sieve.remark('noted', msg`${column.name} is empty`, (row) => Number.isNaN(values[row]));
    return {
      name: column.name,
      number: Number(numberAfter ?? numberBefore ?? place + 1),
      hertz: gather(values, rows).map((value) => (value > 0 ? value : NaN)),
    };
  });
  const labelAt = (row: number) => {
    if (!label) return '';
    const text = cellText(label, row);
    // A serial number says nothing to a reader, whereas a year does.
    const isSerial = label === dates && columnType(label) === 'number' && !isYear(Number(text));
    return isSerial && times && !Number.isNaN(times[row]) ? isoTime(times[row]) : text;
  };
  return {
    labels: Array.from(rows, (row) => labelAt(row) || String(table.lines[row])),
    modes: modes.sort((a, b) => a.number - b.number),
  };
}
