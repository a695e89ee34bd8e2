// Dates that are probably slips, such as 2042 for 2024. The thresholds were all chosen by judgement.
import { addYears, startOfYear, YEAR, yearOf } from '../../calendar';
import type { Question } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { RowSieve } from '../../table/row-filter';
import { type Column, cellText } from '../../table/table';
import { type Message, msg, quoted } from '../../wording/message';

/** Hardly a pipe now in use was laid before this. */
const EARLIEST_LAID = startOfYear(1800);
/** A register may list the work of the coming year, but nothing later has happened yet. */
const YEARS_AHEAD = 1;

/** At most this share of the breaks, or else this many, can be strays at either end of a log. */
const MOST_STRAY_SHARE = 0.02;
const MOST_STRAYS = 2;
/** Fewer dates than this show no usual span to stray from. */
const LEAST_DATES = 5;
/** The silence that parts a stray from the rest. Logs often open with a few breaks recalled from long before. */
const LEAST_SILENCE = { before: 20 * YEAR, after: 3 * YEAR };
/** More breaks than this must also have been due in the silence, so that a sparse log has no strays by chance. */
const LEAST_MISSED_BREAKS = 11;

type RowTest = (row: number) => boolean;

function quotedCells(sieve: RowSieve, column: Column, test: RowTest): string {
  const cells = Array.from(sieve.kept().filter(test), (row) => cellText(column, row));
  return quoted([...new Set(cells)]);
}

function otherAnswer(column: Column, text: Message, isKept: boolean): Question {
  const choice = isKept
    ? { answer: 'omit', label: msg`Ignore these dates` }
    : { answer: 'keep', label: msg`Use these dates as written` };
  return { topic: 'stray-dates', column: column.name, text, choices: [choice] };
}

/**
 * Reads a register's dates of installation or retirement. A stray one counts as missing unless the user vouches for
 * it, so the pipe stays. With `installed`, a date in a year before the pipe was laid is stray too.
 */
export function readPipeDates(
  reader: TableReader,
  sieve: RowSieve,
  column: Column | undefined,
  installed?: Float64Array,
): Float64Array {
  if (!column) return new Float64Array(reader.table.rowCount).fill(NaN);
  const { times } = reader.dates(column);
  const latest = addYears(startOfYear(yearOf(Date.now()) + 1), YEARS_AHEAD);
  const precedesPipe = (row: number) =>
    installed !== undefined && times[row] < installed[row] && yearOf(times[row]) < yearOf(installed[row]);
  const isStray = (row: number) => times[row] < EARLIEST_LAID || times[row] >= latest || precedesPipe(row);
  const isKept = reader.answer('stray-dates', column) === 'keep';
  const cells = quotedCells(sieve, column, isStray);
  const text = isKept
    ? msg`${column.name} has an unlikely date (${cells}), which you chose to use`
    : msg`${column.name} has an unlikely date (${cells}), so it counts as missing`;
  sieve.remark('assumed', text, isStray, otherAnswer(column, text, isKept));
  return isKept ? times : times.map((time, row) => (isStray(row) ? NaN : time));
}

/** The first and last of the ascending times that are not strays. */
function usualSpan(times: Float64Array): [number, number] {
  const spare = Math.floor((times.length - LEAST_DATES) / 2);
  if (spare < 1) return [-Infinity, Infinity];
  const most = Math.min(spare, Math.max(MOST_STRAYS, Math.floor(MOST_STRAY_SHARE * times.length)));
  let first = most;
  let last = times.length - 1 - most;
  const rate = (last - first) / Math.max(YEAR, times[last] - times[first]);
  const isSilence = (span: number, least: number) => span > least && span * rate > LEAST_MISSED_BREAKS;
  while (first > 0 && !isSilence(times[first] - times[first - 1], LEAST_SILENCE.before)) first--;
  while (last + 1 < times.length && !isSilence(times[last + 1] - times[last], LEAST_SILENCE.after)) last++;
  return [times[first], times[last]];
}

/** Sets aside the few breaks dated far from all the others. Early ones since `recordsFrom` have been vouched for. */
export function setAsideStrayBreaks(
  reader: TableReader,
  sieve: RowSieve,
  column: Column,
  times: Float64Array,
  recordsFrom = Infinity,
): void {
  const dated = times.filter((time) => !Number.isNaN(time));
  const [first, last] = usualSpan(dated.sort());
  const isStray = (row: number) => times[row] < Math.min(first, recordsFrom) || times[row] > last;
  const isKept = reader.answer('stray-dates', column) === 'keep';
  const text = msg`Its date (${quotedCells(sieve, column, isStray)}) is far from all the others`;
  if (isKept) sieve.remark('assumed', text, isStray, otherAnswer(column, text, isKept));
  else sieve.setAside(text, isStray, otherAnswer(column, text, isKept));
}
