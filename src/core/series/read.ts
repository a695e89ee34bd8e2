import { InputError } from '../errors';
import { gather } from '../numeric/arrays';
import type { Question } from '../table/mapping';
import { sampleCells } from '../table/profile';
import type { TableReader } from '../table/reader';
import { findColumn, requireColumn } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { setAsideStrayDates } from '../table/stray-dates';
import { type Column, fileNames, type Table } from '../table/table';
import { squashed } from '../table/text';
import { anyWordOf } from '../table/vocabulary';
import { listed, msg, quoted } from '../wording/message';
import { findKeys, type Group, groupByKeys } from './keys';
import { whyNoSeries } from './not-series';
import type { Readings } from './readings';
import { MOST_SERIES, measuresOf, readSeriesTimes, seriesRoles, timeColumns } from './roles';
import { isRunningTotal, risesOf } from './running-total';

export { seriesKeyColumns } from './keys';
export type { Readings } from './readings';
export { SERIES_ROLES, seriesRoles } from './roles';

/** A column of numbers, with a value for each row of the table. */
interface Measure {
  column: Column;
  values: Float64Array;
}

/** What loggers write for "no reading". */
export const NO_READING = [-9999, -999, -999.9, -99999, -32768];
/** A table with more columns than this beside its measurements is a list of things. Chosen by judgement. */
const MOST_OTHER_COLUMNS = 4;

const isWeather = anyWordOf('weatherWords');
export const isFlow = anyWordOf('flowWords');

/** Agencies add columns that say nothing of their own: the station's name, a flag for each value, or nothing at all. */
function isAnnotation(column: Column, measures: Column[]): boolean {
  const stem = (name: string) => squashed(name.replace(/\(.*/, ''));
  const isFlag = measures.some(({ name }) => stem(name).length > 2 && stem(column.name).startsWith(stem(name)));
  return isFlag || new Set(sampleCells(column)).size <= 1;
}

export function guessSeriesKind(table: Table): 'series' | 'weather' | undefined {
  const roles = seriesRoles(table);
  const measures = measuresOf(table, roles);
  if (!(roles.date ?? roles.year) || measures.length === 0) return undefined;
  const dateParts = [roles.year, roles.month, roles.day];
  const others = table.columns.filter(
    (column) => !measures.includes(column) && !dateParts.includes(column) && !isAnnotation(column, measures),
  );
  if (others.length > MOST_OTHER_COLUMNS) return undefined;
  const names = measures.map(({ name }) => name);
  return names.some(isWeather) && !names.some(isFlow) ? 'weather' : 'series';
}

/** The column of this name, which may leave out the unit that a row of units added to it. */
export function requireSeriesColumn(table: Table, name: string): Column {
  const withUnit = table.columns.filter((column) => column.name.toLowerCase().startsWith(`${name.toLowerCase()} (`));
  return findColumn(table, name) ?? (withUnit.length === 1 ? withUnit[0] : requireColumn(table, name));
}

function readMeasure(reader: TableReader, sieve: RowSieve, column: Column): Measure {
  const { values } = reader.numbers(column);
  sieve.remark('assumed', msg`${column.name} has a logger's code for no reading, so it counts as missing`, (row) =>
    NO_READING.includes(values[row]),
  );
  return { column, values: values.map((value) => (NO_READING.includes(value) ? NaN : value)) };
}

/** Leaves out constants, coordinates and counters, unless the table has nothing else. */
function onlySeries(reader: TableReader, measures: Measure[], groups: Group[]): Measure[] {
  const reasons = measures.map(({ column, values }) => whyNoSeries(column, values, groups));
  if (reasons.every(Boolean)) return measures;
  for (const reason of reasons) if (reason) reader.note(reason);
  return measures.filter((_, at) => !reasons[at]);
}

/** Turns those of a column's series that are running totals into their rises, and says so. */
function withRises(reader: TableReader, column: Column, series: Readings[]): Readings[] {
  const answer = reader.answer('running-total', column);
  const rising = series.filter(isRunningTotal);
  const totals = answer === 'yes' && rising.length === 0 ? series : rising;
  if (totals.length === 0) return series;
  const names = quoted(totals.map(({ name }) => name));
  const offer = (choice: Question['choices'][number]): Question => ({
    topic: 'running-total',
    column: column.name,
    text: msg`Is ${column.name} a running total?`,
    choices: [choice],
  });
  if (answer === 'no') {
    reader.note(
      msg`${names} only rises, but is read as it stands`,
      offer({ answer: 'yes', label: msg`Read its rise in each step` }),
    );
    return series;
  }
  const read = totals[0].values.filter((value) => !Number.isNaN(value));
  reader.note(
    msg`${names} is read as a running total, from ${read[0]} to ${read[read.length - 1]}, so the series is its rise in each step`,
    offer({ answer: 'no', label: msg`Read it as it stands` }),
  );
  return series.map((one) => (totals.includes(one) ? risesOf(one) : one));
}

function remarkOnRepeats(sieve: RowSieve, times: Float64Array, measures: Measure[], groups: Group[]): void {
  const repeats = new Uint8Array(times.length);
  for (const { rows } of groups)
    for (let at = 1; at < rows.length; at++) {
      const row = rows[at];
      const before = rows[at - 1];
      if (times[row] !== times[before]) continue;
      if (measures.some(({ values }) => !Number.isNaN(values[row] + values[before]))) repeats[row] = 1;
    }
  sieve.remark(
    'assumed',
    msg`It repeats the time of another row, as when the clocks go back, so the two are averaged`,
    (row) => repeats[row] === 1,
  );
}

/** Reads the given columns, or else every one of measurements. A long table gives a series for each of its keys' values. */
export function readSeries(reader: TableReader, columns?: Column[]): Readings[] {
  const { table, mapping } = reader;
  const roles = seriesRoles(table, mapping);
  const file = fileNames(table);
  if (table.rowCount === 0) throw new InputError(msg`${file} has a header but no rows.`);
  const [dated] = timeColumns(roles);
  if (!dated)
    throw new InputError(
      msg`${file} does not look like a time series: no column of dates was found. Check the file, or say which column holds the date.`,
    );
  const sieve = new RowSieve(reader);
  const times = readSeriesTimes(reader, dated, roles);
  const keys = findKeys(table, mapping, roles, times);
  const chosen = columns ?? measuresOf(table, roles).filter((column) => !keys.includes(column));
  if (chosen.length === 0) throw new InputError(msg`${file} has no column of numbers.`);
  sieve.setAsideUndated(dated, times);
  setAsideStrayDates(reader, sieve, dated, times);
  const rows = sieve.kept().sort((a, b) => times[a] - times[b] || a - b);
  if (rows.length === 0) throw new InputError(msg`Every row of ${file} was set aside.`);

  const groups = groupByKeys(keys, rows);
  if (groups.length > 1 && keys.some((key) => key !== roles.series))
    reader.note(msg`The rows are divided into series by ${listed(keys.map(({ name }) => name))}`);
  const numbers = chosen.map((column) => readMeasure(reader, sieve, column));
  const measures = columns ? numbers : onlySeries(reader, numbers, groups);
  if (measures.length * groups.length > MOST_SERIES)
    throw new InputError(msg`${file} holds more than the limit of ${MOST_SERIES} series.`);
  remarkOnRepeats(sieve, times, measures, groups);
  return measures.flatMap(({ column, values }) => {
    const series = groups.map(({ label, rows: own }) => ({
      name: label ? `${label} ${column.name}` : column.name,
      time: gather(times, own),
      values: gather(values, own),
    }));
    const filled = series.filter((one) => groups.length === 1 || !one.values.every(Number.isNaN));
    return withRises(reader, column, filled);
  });
}
