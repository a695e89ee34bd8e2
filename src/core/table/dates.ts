import { DAY, startOfYear, yearOf } from '../calendar';
import { monthNamed } from './months';
import { fullYear } from './short-years';
import { isMissing, unaccented } from './text';
import { writtenWords } from './vocabulary';

export type DateOrder = 'day-first' | 'month-first';

/** A cell's time under each order of day and month; NaN under an order that it cannot have been written in. */
export interface DateCell {
  'day-first': number;
  'month-first': number;
  /**
   * How it was written. `iso` has the year first, which is also how a spreadsheet's true dates arrive. `ordered` has
   * day and month as numbers in either order, and `named` leaves no doubt which is the month. A bare `number` has no
   * time until its whole column has been seen.
   */
  form: 'iso' | 'ordered' | 'named' | 'number' | 'unreadable';
  number?: number;
  /** Set if the year had two digits. Its century is provisional until its whole column has been seen. */
  shortYear?: boolean;
}

// A date outside these years is taken for an error, and a longer cell for prose. Chosen by judgement.
const LONGEST_DATE = 48;
const FIRST_YEAR = 1700;
const LAST_YEAR = 2200;
const UNREADABLE: DateCell = { 'day-first': NaN, 'month-first': NaN, form: 'unreadable' };

const WEEKDAY = new RegExp(`^(?:${writtenWords('weekdays').map(unaccented).join('|')})[.,]* `);
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,2})日?|月?$)/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?=[t ]\d)/;
const YEAR_LAST = /^(\d{1,2})([-/. ]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)/;
const MONTH_AND_YEAR = /^(?:thang |thg )?(\d{1,2})(?:[-/]|,? nam |, )(\d{4})$/;
const VIETNAMESE = /^(?:ngay )?(\d{1,2}) (?:thang|thg) (\d{1,2}),? (?:nam )?(\d{4})/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|er|o)?[-/. ]*(?:de )?([a-z]{3,10})[-/., ]*(?:del? )?(\d{4}|\d\d)(?!\d)/;
const NAME_THEN_DAY = /^([a-z]{3,10})[-/. ]*(?:(\d{1,2})(?:st|nd|rd|th)?[-/, ]+(\d{4}|\d\d)(?!\d)|(?:del? )?(\d{4})$)/;
/** Excel's usual way of showing a month. */
const NAME_THEN_SHORT_YEAR = /^([a-z]{3,5})\.?[-/](\d\d)$/;
const QUARTER = /^(\d{4})[- ]?q([1-4])$|^q([1-4])[-/ ](\d{4})$/;
const CLOCK =
  /^(?:[t ,]+(\d{1,2})(?:[:h.]?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)? ?(am|pm|sa|ch)?)? ?(?:z|utc|gmt)? ?(?:[-+]\d{1,2}(?::?\d\d)?)?$/;
const NUMBER = /^-?\d+([.,]\d+)?(e\+?\d+)?$/;
const GROUPED_NUMBER = /^[12][., ]\d{3}$|^\d{1,3}([., ]\d{3}){2,}$|^\d\d[, ]\d{3}$/;

/** Time since midnight. A zone or offset is passed over: the time is taken as its clock showed it. */
function parseClock(text: string): number {
  const clock = CLOCK.exec(text);
  if (!clock) return NaN;
  const hour = Number(clock[1] ?? 0);
  const minute = Number(clock[2] ?? 0);
  const second = Number(clock[3] ?? 0);
  if (hour > 24 || minute > 59 || second > 60) return NaN;
  // Vietnamese writes SA and CH for AM and PM.
  const halfOfDay = clock[4];
  let hours = halfOfDay ? hour % 12 : hour;
  if (halfOfDay === 'pm' || halfOfDay === 'ch') hours += 12;
  return ((hours * 60 + minute) * 60 + second) * 1000;
}

/** A cell that holds a time of day alone, as text or as a spreadsheet has it: a share of a day, or a time on day zero. */
export function parseTimeOfDay(cell: string): number {
  const text = unaccented(cell).replace(/^1899-12-3[01]t?/, '');
  if (/^0[.,]\d{3,}$/.test(text)) return Math.round(Number(text.replace(',', '.')) * 86400) * 1000;
  return /^\d/.test(text) ? parseClock(` ${text}`) : NaN;
}

/** The start of a day in UTC, or NaN if there is no such day. */
function calendarTime(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  const real =
    year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 && new Date(time).getUTCDate() === day;
  return real ? time : NaN;
}

/** The zero dates of spreadsheets and databases. */
function isPlaceholder(year: number, month: number, day: number): boolean {
  return year <= 1 || year === 9999 || (year === 1899 && month === 12 && day >= 30) || (year === 1900 && day === 0);
}

/** Null for an empty cell or a placeholder. */
export function parseDate(cell: string): DateCell | null {
  const text = unaccented(cell).replace(WEEKDAY, '');
  if (isMissing(text)) return null;
  if (text.length > LONGEST_DATE) return UNREADABLE;
  if (GROUPED_NUMBER.test(text)) return numberCell(Number(text.replace(/\D/g, '')));
  if (NUMBER.test(text)) return numberCell(Number(text.replace(',', '.')));

  const dated = (match: RegExpExecArray, form: DateCell['form'], yearText: string, month: number, day: number) => {
    const year = yearText.length === 2 ? fullYear(Number(yearText)) : Number(yearText);
    const swappable = form === 'ordered';
    if (isPlaceholder(year, month, day) || (swappable && isPlaceholder(year, day, month))) return null;
    const clock = parseClock(text.slice(match[0].length));
    const dayFirst = calendarTime(year, month, day) + clock;
    const monthFirst = swappable ? calendarTime(year, day, month) + clock : dayFirst;
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return UNREADABLE;
    return { 'day-first': dayFirst, 'month-first': monthFirst, form, shortYear: yearText.length === 2 };
  };
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return dated(match, 'iso', match[1], Number(match[2]), Number(match[3] ?? 1));
  match = YEAR_LAST.exec(text);
  if (match) {
    // Nobody writes the month first with dots.
    const surelyDayFirst = match[2] === '.' && Number(match[3]) <= 12;
    return dated(match, surelyDayFirst ? 'named' : 'ordered', match[4], Number(match[3]), Number(match[1]));
  }
  match = MONTH_AND_YEAR.exec(text);
  if (match) return dated(match, 'named', match[2], Number(match[1]), 1);
  match = VIETNAMESE.exec(text);
  if (match) return dated(match, 'named', match[3], Number(match[2]), Number(match[1]));
  match = DAY_THEN_NAME.exec(text);
  if (match) return dated(match, 'named', match[3], monthNamed(match[2]), Number(match[1]));
  match = NAME_THEN_DAY.exec(text);
  if (match) return dated(match, 'named', match[3] ?? match[4], monthNamed(match[1]), Number(match[2] ?? 1));
  match = NAME_THEN_SHORT_YEAR.exec(text);
  if (match) return dated(match, 'named', match[2], monthNamed(match[1]), 1);
  match = QUARTER.exec(text);
  if (match) return dated(match, 'named', match[1] ?? match[4], 3 * Number(match[2] ?? match[3]) - 2, 1);
  match = /^(?:nam )?(\d{4})年?$/.exec(text);
  return match ? numberCell(Number(match[1])) : UNREADABLE;
}

const PLACEHOLDER_NUMBERS = new Set([0, -1, 9999, -9999, 99991231, 18991230]);

export function numberCell(number: number): DateCell | null {
  return Number.isNaN(number) || PLACEHOLDER_NUMBERS.has(number) ? null : { ...UNREADABLE, form: 'number', number };
}

/** A cell's time in the given order, or in the other if it can only have been written that way. */
export function timeUnder(cell: DateCell | null, order: DateOrder): number {
  if (!cell) return NaN;
  const other = order === 'day-first' ? 'month-first' : 'day-first';
  return Number.isNaN(cell[order]) ? cell[other] : cell[order];
}

const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

/** Spreadsheets count a 29 February 1900 that never was, so their first sixty days are one out. */
export function serialTime(serial: number): number {
  const days = serial >= 1 && serial < 61 ? serial + 1 : serial;
  return SERIAL_EPOCH + Math.round(days * 86400) * 1000;
}

export function isYear(number: number): boolean {
  return number >= FIRST_YEAR && number <= LAST_YEAR;
}

export type NumberScale = 'year' | 'serial' | 'yyyymmdd' | 'yyyymmddhh' | 'yyyymmddhhmm' | 'seconds' | 'milliseconds';

/** A spreadsheet's serial number for a day just after LAST_YEAR. */
const SERIAL_LIMIT = 110_000;
/** As seconds since 1970 this is in the year 2286, so a larger number counts milliseconds. */
const SECONDS_LIMIT = 1e10;

/** Hourly records hardly go back further, whereas the seconds since 1970 start with 17 or 18 in our own day. */
const FIRST_HOURLY_YEAR = 1850;

/** The time of digits such as 202403011530, or NaN. */
function compactTime(digits: number): number {
  const day = Math.floor(digits / 10_000);
  const hour = Math.floor(digits / 100) % 100;
  const minute = digits % 100;
  if (day < FIRST_HOURLY_YEAR * 10_000 || hour > 24 || minute > 59) return NaN;
  return numberTime(day, 'yyyymmdd') + (hour * 60 + minute) * 60_000;
}

/** What a column's bare numbers count, judged by their median size. */
export function scaleOf(numbers: readonly number[]): NumberScale {
  const sizes = numbers.map(Math.abs).sort((a, b) => a - b);
  const middle = sizes[sizes.length >> 1] ?? 0;
  if (middle <= LAST_YEAR) return 'year';
  if (middle < SERIAL_LIMIT) return 'serial';
  if (isYear(middle / 10_000) && !Number.isNaN(numberTime(middle, 'yyyymmdd'))) return 'yyyymmdd';
  // A count of seconds can look like a date and hour by chance, but not all through a column.
  for (const scale of ['yyyymmddhh', 'yyyymmddhhmm'] as const)
    if (sizes.every((size) => !Number.isNaN(numberTime(size, scale)))) return scale;
  return sizes[sizes.length - 1] < SECONDS_LIMIT ? 'seconds' : 'milliseconds';
}

export function numberTime(number: number, scale: NumberScale): number {
  if (scale === 'year') return isYear(number) ? startOfYear(Math.floor(number)) : NaN;
  if (scale === 'yyyymmdd')
    return calendarTime(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
  if (scale === 'yyyymmddhh') return compactTime(number * 100);
  if (scale === 'yyyymmddhhmm') return compactTime(number);
  let time = number;
  if (scale === 'serial') time = serialTime(number);
  if (scale === 'seconds') time = number * 1000;
  return isYear(yearOf(time)) ? time : NaN;
}

/** The same time with its day and month exchanged; NaN if the day is past the twelfth. */
export function swapDayAndMonth(time: number): number {
  const date = new Date(time);
  return calendarTime(date.getUTCFullYear(), date.getUTCDate(), date.getUTCMonth() + 1) + (((time % DAY) + DAY) % DAY);
}
