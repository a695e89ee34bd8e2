import { DAY, yearOf } from '../calendar';
import { InputError } from '../errors';
import { gather, groupRows, membersOf } from '../numeric/arrays';
import { noCategories, readCategories } from '../table/categories';
import { parseDate, timeUnder } from '../table/dates';
import type { Mapping } from '../table/mapping';
import { holdsDates } from '../table/profile';
import type { TableReader } from '../table/reader';
import { assignRoles, isMeasure, type RoleSpec, type Roles } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { type Column, cellText, fileNames, type Table } from '../table/table';
import { anyWord } from '../table/text';
import { readTimes, TIME_ROLES, withDateColumn } from '../table/timestamps';
import { msg } from '../wording/message';

/** A series as its file has it, in order of time. NaN is a row with no value. */
export interface Readings {
  name: string;
  time: Float64Array;
  values: Float64Array;
}

export const SERIES_ROLES = {
  ...TIME_ROLES,
  year: { label: msg`Year`, content: 'date', names: '', vague: 'year, yr, nam, 年, 年份' },
  month: { label: msg`Month`, content: 'any', names: '', vague: 'month, thang, 月, 月份' },
  day: { label: msg`Day`, content: 'number', names: '', vague: 'day, 日' },
  series: {
    label: msg`Series name (long form)`,
    content: 'any',
    names: 'series, tag_name, meter_id, sensor_id, dma_id, ma dma',
    vague: 'dma, tag, meter, sensor, station, site, zone, name, tram, dong ho, 站点, 分区',
  },
} satisfies Record<string, RoleSpec>;

/** What loggers write for "no reading". */
const NO_READING = [-9999, -999, -999.9, -99999, -32768];
const MOST_SERIES = 500;

export function seriesRoles(table: Table, { roles }: Mapping = {}): Roles<keyof typeof SERIES_ROLES> {
  const found = withDateColumn(table, assignRoles(table, SERIES_ROLES, roles), roles);
  if (!found.date && !found.year && found.month && roles?.date !== null && holdsDates(found.month))
    found.date = found.month;
  // A column of flows may be headed "DMA" too.
  const measured =
    found.series &&
    !roles?.series &&
    isMeasure(found.series) &&
    new Set<unknown>(found.series.values).size > MOST_SERIES / 10;
  return measured ? { ...found, series: undefined } : found;
}

export function measuresOf(table: Table, roles: Roles<string> = seriesRoles(table)): Column[] {
  return table.columns.filter((column) => isMeasure(column) && !Object.values(roles).includes(column));
}

const isWeather = anyWord(
  'rain, rainfall, precipitation, precip, humidity, wind, windspeed, luong mua, do am, 降雨, 降水, 湿度, 风速',
);
export const isFlow = anyWord(
  'dma, flow, inflow, demand, consumption, l/s, lps, m3, m3/h, gpm, mgd, mld, luu luong, debit, 流量',
);

export function guessSeriesKind(table: Table): 'series' | 'weather' | undefined {
  const roles = seriesRoles(table);
  const names = measuresOf(table, roles).map(({ name }) => name);
  if (!(roles.date ?? roles.year) || names.length === 0 || table.columns.length > names.length + 4) return undefined;
  return names.some(isWeather) && !names.some(isFlow) ? 'weather' : 'series';
}

/** For a table with a column of years, and perhaps others of months and days. */
function timesFromParts(reader: TableReader, year: Column, { month, day }: Roles<'month' | 'day'>): Float64Array {
  const days = day && reader.numbers(day).values;
  return reader.dates(year).times.map((time, row) => {
    const monthText = month ? cellText(month, row).replace(/^(\d+)$/, '$1/') : '1/';
    const named = parseDate(`${monthText}${yearOf(time)}`);
    return timeUnder(named, 'day-first') + DAY * (days ? days[row] - 1 : 0);
  });
}

/** Where many rows share their times, the table is long, and this is the column that says whose each row is. */
function columnTellingApart(table: Table, roles: Roles<string>, times: Float64Array): Column | undefined {
  if (new Set(times).size > 0.8 * times.length) return undefined;
  return table.columns
    .filter((column) => !Object.values(roles).includes(column))
    .map((column) => ({ column, ...readCategories(column) }))
    .filter(({ labels }) => labels.length <= Math.min(MOST_SERIES, times.length / 8))
    .sort((a, b) => a.labels.length - b.labels.length)
    .find(({ codes }) => new Set(Array.from(times, (time, row) => `${time} ${codes[row]}`)).size > 0.99 * times.length)
    ?.column;
}

/** Reads the given columns, or else every one of measurements. A long table gives a series for each name in it. */
export function readSeries(reader: TableReader, columns?: Column[]): Readings[] {
  const { table } = reader;
  const roles = seriesRoles(table, reader.mapping);
  const file = fileNames(table);
  if (table.rowCount === 0) throw new InputError(msg`${file} has a header but no rows.`);
  const dated = roles.date ?? roles.year;
  if (!dated)
    throw new InputError(
      msg`${file} does not look like a time series: no column of dates was found. Check the file, or say which column holds the date.`,
    );
  const sieve = new RowSieve(reader);
  const times = roles.date ? readTimes(reader, dated, roles.time) : timesFromParts(reader, dated, roles);
  if (reader.mapping.roles?.series === undefined) roles.series ??= columnTellingApart(table, roles, times);
  const measures = columns ?? measuresOf(table, roles);
  if (measures.length === 0) throw new InputError(msg`${file} has no column of numbers.`);
  sieve.setAside(msg`It has no date`, (row) => Number.isNaN(times[row]));
  const named = roles.series ? readCategories(roles.series) : noCategories(table.rowCount);
  const labels = ['', ...named.labels];
  if (measures.length * Math.max(1, named.labels.length) > MOST_SERIES)
    throw new InputError(msg`${file} holds more than the limit of ${MOST_SERIES} series.`);
  const rows = sieve.kept().sort((a, b) => times[a] - times[b] || a - b);
  if (rows.length === 0) throw new InputError(msg`Every row of ${file} was set aside.`);
  const grouping = groupRows(
    rows.map((row) => named.codes[row] + 1),
    labels.length,
  );
  const groups = labels
    .map((label, code) => ({ label, rows: gather(rows, membersOf(grouping, code)) }))
    .filter((group) => group.rows.length > 0);
  const repeats = new Uint8Array(table.rowCount);
  const series = measures.flatMap((column) => {
    const read = reader.numbers(column).values;
    sieve.remark('assumed', msg`${column.name} has a logger's code for no reading, so it counts as missing`, (row) =>
      NO_READING.includes(read[row]),
    );
    return groups.flatMap(({ label, rows: own }) => {
      const time = gather(times, own);
      const values = gather(read, own).map((value) => (NO_READING.includes(value) ? NaN : value));
      if (groups.length > 1 && values.every(Number.isNaN)) return [];
      for (let at = 1; at < own.length; at++)
        if (time[at] === time[at - 1] && !Number.isNaN(values[at] + values[at - 1])) repeats[own[at]] = 1;
      return { name: label && groups.length > 1 ? `${label} ${column.name}` : column.name, time, values };
    });
  });
  sieve.remark(
    'assumed',
    msg`It repeats the time of another row, as when the clocks go back, so the two are averaged`,
    (row) => repeats[row] === 1,
  );
  return series;
}
