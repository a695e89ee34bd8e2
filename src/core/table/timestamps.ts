import { startOfDay } from '../calendar';
import { msg } from '../wording/message';
import { parseDate, parseTimeOfDay, timeUnder } from './dates';
import { columnType, holdsDates, sampleCells } from './profile';
import type { TableReader } from './reader';
import type { RoleSpec, Roles } from './roles';
import { asText, type Column, type Table } from './table';

export const TIME_ROLES = {
  date: { label: msg`Date`, content: 'date', headers: ['date'] },
  time: { label: msg`Time of day`, content: 'clock', headers: ['time'] },
} satisfies Record<string, RoleSpec>;

type TimeRoles = Roles<'date' | 'time'>;
type Chosen = Record<string, string | null>;

/** Such as 08:15, 8h15, or a spreadsheet's time on its day zero. A bare 8 or 8.15 could be any number. */
const CLOCK_TIME = /^(1899-12-3[01][T ])?\d\d?[:h]\d\d/i;
/** This share of a column's cells make it one of times. Chosen by judgement, to let a few slips through. */
const CLOCK_SHARE = 0.9;

function isClockColumn(column: Column): boolean {
  const cells = sampleCells(column);
  const clocks = cells.filter((cell) => CLOCK_TIME.test(cell) && !Number.isNaN(parseTimeOfDay(cell)));
  return clocks.length > CLOCK_SHARE * cells.length;
}

function hasTimesOfDay(dates: Column): boolean {
  return sampleCells(dates).some((cell) => {
    const time = timeUnder(parseDate(cell), 'day-first');
    return time > startOfDay(time);
  });
}

/** Beside dates that have no time of day, a column of hh:mm is their time whatever it is called. */
export function withTimeColumn<Found extends TimeRoles>(table: Table, roles: Found, chosen?: Chosen): Found {
  if (roles.time || chosen?.time === null || (roles.date && hasTimesOfDay(roles.date))) return roles;
  const time = table.columns.find((column) => !Object.values(roles).includes(column) && isClockColumn(column));
  return time ? { ...roles, time } : roles;
}

/** In a log, a column of dates and one of hh:mm give the time whatever they are called. */
export function withDateColumn<Found extends TimeRoles>(table: Table, roles: Found, chosen?: Chosen): Found {
  return withTimeColumn(table, withDates(table, roles, chosen), chosen);
}

function withDates<Found extends TimeRoles>(table: Table, roles: Found, chosen?: Chosen): Found {
  if (roles.date || chosen?.date === null) return roles;
  const dated = table.columns.find(
    (column) =>
      columnType(column) === 'date' &&
      !isClockColumn(column) &&
      sampleCells(column).some((cell) => /\d{4}|\d+\D\d+\D\d+/.test(cell)),
  );
  // A serial number such as 45418.5 can pass for a time of day.
  if (!dated && roles.time && holdsDates(roles.time)) return { ...roles, date: roles.time, time: undefined };
  return { ...roles, date: dated };
}

/** Joins a date with its time of day, where that has a column of its own. */
export function readTimes(reader: TableReader, date: Column, time?: Column): Float64Array {
  return withTimesOfDay(reader.dates(date).times, time);
}

export function withTimesOfDay(times: Float64Array, time?: Column): Float64Array {
  if (!time) return times;
  const { codes, values } = asText(time);
  const clocks = values.map(parseTimeOfDay);
  return times.map((time, row) => {
    const clock = clocks[codes[row]];
    return Number.isNaN(clock) ? time : startOfDay(time) + clock;
  });
}
