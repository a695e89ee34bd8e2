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

const NOT_A_NUMBER: NumberCell = { point: NaN, comma: NaN };
const WHOLE = /^-?\d{1,15}$/;
const PLAIN_DECIMAL = /^-?\d{1,15}\.(\d\d?|\d{4,30})$/;
const PARTS =
  /^([<>≤≥]=?|~|dn|de|od|[døφϕ⌀∅ф$€£¥])? ?([-+]?)((?:\d+[ -]?)?\d[/⁄]\d{1,2}|\d[\d.,' ’]*\d[.,]?|\d[.,]?|[.,]\d+)(e[-+]?\d{1,3})?(-?) ?([^\d.,].*)?$/;
const FRACTION = /^(?:(\d+)[ -]?)?(\d)[/⁄](\d+)$/;
const WRITTEN = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,' ’]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.' ’]\d{3})+)(?:,(\d*))?$/,
};

/** Null for an empty cell or a placeholder. */
export function parseNumber(text: string): NumberCell | null {
  if (WHOLE.test(text)) return { point: Number(text), comma: Number(text) };
  if (PLAIN_DECIMAL.test(text)) return { point: Number(text), comma: NaN };
  const tidied = tidy(text);
  if (isMissing(tidied)) return null;
  const parts =
    tidied.length > 48
      ? null
      : PARTS.exec(
          tidied
            .toLowerCase()
            .replace(/[−–]/g, '-')
            .replace(/^\((.*)\)$/, '-$1'),
        );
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
  const [point, comma] = [read('point'), read('comma')].map((value) => (Number.isFinite(value) ? value : NaN));
  return { point, comma, unit, bound: /[<≤]/.test(prefix) ? 'below' : /[>≥]/.test(prefix) ? 'above' : undefined };
}

export function isNumber(cell: NumberCell | null): boolean {
  return cell !== null && !(Number.isNaN(cell.point) && Number.isNaN(cell.comma));
}

/** Such as "1.234", which is a different number under each mark. */
export function isAmbiguous(cell: NumberCell | null): cell is NumberCell {
  return cell !== null && Math.abs(cell.point - cell.comma) > 0;
}

export function valueUnder(cell: NumberCell | null, mark: DecimalMark): number {
  if (!cell) return NaN;
  return Number.isNaN(cell[mark]) ? cell[mark === 'point' ? 'comma' : 'point'] : cell[mark];
}

/** The reading that nearly all the decisive cells share; "mixed" if they disagree, and nothing if none is decisive. */
export function verdict<Reading extends string>(votes: Record<Reading, number>): Reading | 'mixed' | undefined {
  const [[leader, most], [, fewer]] = (Object.entries(votes) as [Reading, number][]).sort((a, b) => b[1] - a[1]);
  if (most === 0) return undefined;
  return most >= 20 * fewer ? leader : 'mixed';
}

/** The decimal mark that these cells show by themselves. */
export function markShownBy(cells: readonly (NumberCell | null)[]): DecimalMark | 'mixed' | undefined {
  const votes = { point: 0, comma: 0 };
  for (const cell of cells)
    if (cell && Number.isNaN(cell.point) !== Number.isNaN(cell.comma))
      votes[Number.isNaN(cell.point) ? 'comma' : 'point']++;
  const shown = verdict(votes);
  if (shown) return shown;
  // No program writes 150 bare and 1.2 as "1.200": beside bare whole numbers, a closing zero shows thousands.
  const padded = cells.find(
    (cell) => isAmbiguous(cell) && Math.max(Math.abs(cell.point), Math.abs(cell.comma)) % 10 === 0,
  );
  if (
    !padded ||
    !cells.some((cell) => cell && cell.point === cell.comma && cell.point !== 0 && Math.abs(cell.point) < 1000)
  )
    return undefined;
  return Math.abs(padded.point) > Math.abs(padded.comma) ? 'point' : 'comma';
}
