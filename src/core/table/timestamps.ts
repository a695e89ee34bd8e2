import { startOfDay } from '../calendar';
import { msg } from '../wording/message';
import { parseTimeOfDay } from './dates';
import { columnType, holdsDates, sampleCells } from './profile';
import type { TableReader } from './reader';
import type { RoleSpec, Roles } from './roles';
import { asText, type Column, type Table } from './table';

export const TIME_ROLES = {
  date: {
    label: msg`Date`,
    content: 'date',
    names:
      'date_time, timestamp, sample_date, date_sampled, collection_date, date, ngay lay mau, thoi gian, ngay, 检测时间, 监测时间, 采样时间, 采样日期, 日期, 时间',
    vague: 'time, day, month, quarter, period, ds, data',
    never: /\b(analy\w*|received|report\w*|edit\w*)\b/,
  },
  time: {
    label: msg`Time of day`,
    content: 'clock',
    names: 'sample_time, time, gio lay mau, gio, 时刻',
    vague: 'hour, 时间',
  },
} satisfies Record<string, RoleSpec>;

/** In a log, a column of dates is the time whatever it is called. */
export function withDateColumn<Found extends Roles<'date' | 'time'>>(
  table: Table,
  roles: Found,
  chosen?: Record<string, string | null>,
): Found {
  if (roles.date || chosen?.date === null) return roles;
  const dated = table.columns.find(
    (column) => columnType(column) === 'date' && sampleCells(column).some((cell) => /\d{4}|\d+\D\d+\D\d+/.test(cell)),
  );
  // A serial number such as 45418.5 can pass for a time of day.
  if (!dated && roles.time && holdsDates(roles.time)) return { ...roles, date: roles.time, time: undefined };
  return { ...roles, date: dated };
}

/** Joins a date with its time of day, where that has a column of its own. */
export function readTimes(reader: TableReader, date: Column, time?: Column): Float64Array {
  const { times } = reader.dates(date);
  if (!time) return times;
  const { codes, values } = asText(time);
  const clocks = values.map(parseTimeOfDay);
  return times.map((time, row) => {
    const clock = clocks[codes[row]];
    return Number.isNaN(clock) ? time : startOfDay(time) + clock;
  });
}
