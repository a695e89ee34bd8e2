import type { LengthUnit } from '../lengths';
import { isMissing, tidy } from './text';
import { isUnit, parseLengthUnit } from './units';

export type DecimalMark = 'point' | 'comma';

/** A cell's value under each decimal mark; NaN under a mark that it cannot have been written with. */
export interface NumberCell {
  point: number;
  comma: number;
  unit?: LengthUnit;
  /** Set for a result such as "<0.1", which lies beyond the value. */
  bound?: 'below' | 'above';
}

/** A longer cell is taken for prose. Chosen by judgement. */
const LONGEST_NUMBER = 48;
/** One reading prevails if it has this many times the votes of the other. Chosen by judgement, to allow a few slips. */
const DECISIVE_RATIO = 20;
const NOT_A_NUMBER: NumberCell = { point: NaN, comma: NaN };
const WHOLE = /^-?\d{1,15}$/;
/** Exactly three decimals are left out, since "1.234" may be a number of thousands. */
const PLAIN_DECIMAL = /^-?\d{1,15}\.(\d\d?|\d{4,30})$/;
/** Codes that are also words or likely prefixes of ids, such as ALL, TOP and PEN, are left out. */
const CURRENCY_CODES =
  'vnd|vnđ|usd|eur|gbp|cny|rmb|jpy|krw|inr|idr|thb|myr|php|sgd|hkd|twd|khr|lak|aud|nzd|cad|chf|sek|nok|dkk|pln|czk|brl|mxn|clp|ars|zar|kes|ngn';
/** A sign, which may name its country as US$ and R$ do, or a code. */
const CURRENCY = String.raw`(?:[a-z]{1,2}\$|[\p{Sc}đ元円]|${CURRENCY_CODES})`;
/** A currency before the number, where it may follow a sign or a bound, or else after it. */
const CURRENCY_MARK = new RegExp(`(?<=^[-+<>≤≥~]?)${CURRENCY} ?| ?${CURRENCY}$`, 'gu');
/** Captures a prefix (a bound or a diameter mark), sign, digits, exponent, trailing minus and unit. */
const PARTS =
  /^([<>≤≥]=?|~|dn|de|od|[døφϕ⌀∅ф])? ?([-+]?)((?:\d+[ -]?)?\d[/⁄]\d{1,2}|\d[\d.,' ’]*\d[.,]?|\d[.,]?|[.,]\d+)(e[-+]?\d{1,3})?(-?) ?([^\d.,].*)?$/;
const FRACTION = /^(?:(\d+)[ -]?)?(\d)[/⁄](\d+)$/;
const WRITTEN = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,' ’]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.' ’]\d{3})+)(?:,(\d*))?$/,
};

function finiteOrNaN(value: number): number {
  return Number.isFinite(value) ? value : NaN;
}

function boundOf(prefix: string): NumberCell['bound'] {
  if (/[<≤]/.test(prefix)) return 'below';
  return /[>≥]/.test(prefix) ? 'above' : undefined;
}
/** Null for an empty cell or a placeholder. */
export function parseNumber(text: string): NumberCell | null {
  if (WHOLE.test(text)) return { point: Number(text), comma: Number(text) };
  if (PLAIN_DECIMAL.test(text)) return { point: Number(text), comma: NaN };
  const tidied = tidy(text);
  if (isMissing(tidied)) return null;
  if (tidied.length > LONGEST_NUMBER) return NOT_A_NUMBER;
  // Accountants put a negative number in brackets.
  const signed = tidied
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$/, '-$1');
  const parts = PARTS.exec(signed.replace(CURRENCY_MARK, ''));
  if (!parts) return NOT_A_NUMBER;
  const [, prefix = '', sign, digits, exponent = '', trailingSign, suffix] = parts;
  if (suffix && !isUnit(suffix)) return NOT_A_NUMBER;
  const unit = parseLengthUnit(suffix ?? (prefix === 'dn' ? 'mm' : ''));
  const fraction = FRACTION.exec(digits);
  const read = (mark: DecimalMark) => {
    if (fraction) return unit === 'in' ? Number(fraction[1] ?? 0) + Number(fraction[2]) / Number(fraction[3]) : NaN;
    const written = WRITTEN[mark].exec(digits);
    return written
      ? Number(`${sign || trailingSign}0${written[1].replace(/\D/g, '')}.${written[2] ?? ''}${exponent}`)
      : NaN;
  };
  return { point: finiteOrNaN(read('point')), comma: finiteOrNaN(read('comma')), unit, bound: boundOf(prefix) };
}

export function isNumber(cell: NumberCell | null): boolean {
  return cell !== null && !(Number.isNaN(cell.point) && Number.isNaN(cell.comma));
}

/** Whether a cell is a different number under each decimal mark, as "1.234" is. */
export function isAmbiguous(cell: NumberCell | null): cell is NumberCell {
  return cell !== null && Math.abs(cell.point - cell.comma) > 0;
}

/** A cell's value with the given decimal mark, or with the other if it can only have been written that way. */
export function valueUnder(cell: NumberCell | null, mark: DecimalMark): number {
  if (!cell) return NaN;
  const other = mark === 'point' ? 'comma' : 'point';
  return Number.isNaN(cell[mark]) ? cell[other] : cell[mark];
}

/** The reading that nearly all the decisive cells share; "mixed" if they disagree, and nothing if none is decisive. */
export function consensus<Reading extends string>(votes: Record<Reading, number>): Reading | 'mixed' | undefined {
  const ranked = (Object.entries(votes) as [Reading, number][]).sort((a, b) => b[1] - a[1]);
  const [leader, most] = ranked[0];
  const [, fewer] = ranked[1];
  if (most === 0) return undefined;
  return most >= DECISIVE_RATIO * fewer ? leader : 'mixed';
}

/** The decimal mark that these cells show by themselves. */
export function markShownBy(cells: readonly (NumberCell | null)[]): DecimalMark | 'mixed' | undefined {
  const votes = { point: 0, comma: 0 };
  for (const cell of cells)
    if (cell && Number.isNaN(cell.point) !== Number.isNaN(cell.comma))
      votes[Number.isNaN(cell.point) ? 'comma' : 'point']++;
  const shown = consensus(votes);
  if (shown) return shown;
  // No program writes 150 as "150" but 1.2 as "1.200". So beside plain whole numbers, a final zero shows that the
  // mark separates thousands.
  const padded = cells.find(
    (cell) => isAmbiguous(cell) && Math.max(Math.abs(cell.point), Math.abs(cell.comma)) % 10 === 0,
  );
  if (!padded) return undefined;
  const isSmallWhole = (cell: NumberCell | null) =>
    cell && cell.point === cell.comma && cell.point !== 0 && Math.abs(cell.point) < 1000;
  if (!cells.some(isSmallWhole)) return undefined;
  return Math.abs(padded.point) > Math.abs(padded.comma) ? 'point' : 'comma';
}
