import eu from '../../../resources/standards/eu.json';
import gb from '../../../resources/standards/gb-5749.json';
import qcvn from '../../../resources/standards/qcvn-01-1.json';
import threeGrade from '../../../resources/standards/three-grade.json';
import who from '../../../resources/standards/who.json';
import { catalogued } from '../wording/message';
import { translate } from '../wording/translate';

/** Both ends are included. */
export interface Range {
  min?: number;
  max?: number;
}

export interface Standard {
  name: string;
  title?: string;
  source?: string;
  /** By role or column name: the range for grade 1, grade 2 and so on. Anything else is the last grade. */
  indicators: Record<string, Range[]>;
}

export const PRESETS: Standard[] = [threeGrade, qcvn, gb, who, eu];

/** An allowance for floating-point error, without which the mean of 0.7 and 0.9 would be over a limit of 0.8. */
const ROUNDING = 1e-9;

export function gradeCount({ indicators }: Standard): number {
  return 1 + Math.max(...Object.values(indicators).map((ranges) => ranges.length));
}

/** The range for a grade, with `level` 0 for grade 1. An indicator with too few ranges keeps its last. */
export function rangeAt(ranges: Range[], level: number): Range {
  return ranges[Math.min(level, ranges.length - 1)];
}

export function within(value: number, { min = -Infinity, max = Infinity }: Range): boolean {
  return value >= min - ROUNDING && value <= max + ROUNDING;
}

/** The best grade whose range holds the value, counting from 1, or else the last grade. A missing value gets 0. */
export function gradeOf(value: number, ranges: Range[], grades: number): number {
  if (Number.isNaN(value)) return 0;
  const level = ranges.findIndex((range) => within(value, range));
  return level < 0 ? grades : level + 1;
}

/** The worst indicator decides. With one missing there is no grade, 0, unless the others already give the worst. */
export function overallGrade(each: readonly number[], grades: number): number {
  const worst = Math.max(...each);
  return worst === grades || !each.includes(0) ? worst : 0;
}

export function titleOf({ name, title }: Standard): string {
  return translate(catalogued(title ?? name));
}
