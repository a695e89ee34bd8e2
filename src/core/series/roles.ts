import { DAY, yearOf } from '../calendar';
import type { Mapping } from '../table/mapping';
import { parseMonth } from '../table/months';
import { columnType, holdsDates, sampleCells } from '../table/profile';
import type { TableReader } from '../table/reader';
import { assignRoles, isMeasure, type RoleSpec, type Roles } from '../table/roles';
import { asText, type Column, type Table } from '../table/table';
import { squashed } from '../table/text';
import { readTimes, TIME_ROLES, withDateColumn, withTimesOfDay } from '../table/timestamps';
import { splitHeader } from '../table/units';
import { type WordList, writtenWords } from '../table/vocabulary';
import { msg } from '../wording/message';

export const SERIES_ROLES = {
  ...TIME_ROLES,
  year: { label: msg`Year`, content: 'date', headers: ['year'] },
  month: { label: msg`Month`, content: 'any', headers: ['month'] },
  day: { label: msg`Day`, content: 'number', headers: ['day'] },
  series: {
    label: msg`Series name (long form)`,
    content: 'any',
    headers: ['series'],
  },
} satisfies Record<string, RoleSpec>;

export type SeriesRoles = Roles<keyof typeof SERIES_ROLES>;

export const MOST_SERIES = 500;

/** A test for a column whose whole name, but for its unit, is in the list. */
export function namedAs(list: WordList): (column: Column) => boolean {
  const names = new Set(writtenWords(list).map(squashed));
  return ({ name }) => names.has(splitHeader(name).words.join(''));
}

const isDayOfMonth = (cell: string) => Number.isInteger(Number(cell)) && Number(cell) >= 1 && Number(cell) <= 31;

export function seriesRoles(table: Table, { roles }: Mapping = {}): SeriesRoles {
  const found = withDateColumn(table, assignRoles(table, SERIES_ROLES, roles), roles);
  if (!found.date && !found.year && found.month && roles?.date !== null && holdsDates(found.month))
    found.date = found.month;
  // "mm" may be the rain and "DD" the wind's direction.
  for (const part of ['month', 'day'] as const) {
    const column = found[part];
    if (!column || roles?.[part] || columnType(column) !== 'number' || holdsDates(column)) continue;
    if (!sampleCells(column).every(isDayOfMonth)) found[part] = undefined;
  }
  // A column of flows may be headed "DMA" too.
  const measured =
    found.series &&
    !roles?.series &&
    isMeasure(found.series) &&
    (new Set<unknown>(found.series.values).size > MOST_SERIES / 10 || measuresOf(table, found).length === 0);
  return measured ? { ...found, series: undefined } : found;
}

/** The columns of numbers that have no role. */
export function measuresOf(table: Table, roles: Roles<string>): Column[] {
  return table.columns.filter((column) => isMeasure(column) && !Object.values(roles).includes(column));
}

/** The columns that a row's time is read from: a date, or else a year with any month and day; then any time of day. */
export function timeColumns({ date, year, month, day, time }: SeriesRoles): Column[] {
  if (!date && !year) return [];
  return (date ? [date, time] : [year, month, day, time]).filter((column) => column !== undefined);
}

/** Each row's time. `dated` is the column of dates or, if there is none, of years. */
export function readSeriesTimes(reader: TableReader, dated: Column, roles: SeriesRoles): Float64Array {
  if (roles.date) return readTimes(reader, dated, roles.time);
  const month = roles.month && asText(roles.month);
  const months = month?.values.map(parseMonth) ?? [];
  const days = roles.day && reader.numbers(roles.day).values;
  const dates = reader.dates(dated).times.map((time, row) => {
    const monthStart = Date.UTC(yearOf(time), month ? months[month.codes[row]] - 1 : 0);
    return monthStart + DAY * (days ? days[row] - 1 : 0);
  });
  return withTimesOfDay(dates, roles.time);
}
