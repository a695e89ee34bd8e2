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

/** So that the mean of 0.7 and 0.9 is not over 0.8. */
const ROUNDING = 1e-9;

export function gradeCount({ indicators }: Standard): number {
  return 1 + Math.max(...Object.values(indicators).map((ranges) => ranges.length));
}

export function within(value: number, { min = -Infinity, max = Infinity }: Range): boolean {
  return value >= min - ROUNDING && value <= max + ROUNDING;
}

/** From 1; 0 for a missing value. */
export function gradeOf(value: number, ranges: Range[], grades: number): number {
  return Number.isNaN(value) ? 0 : ranges.findIndex((range) => within(value, range)) + 1 || grades;
}

/** The worst indicator decides. With one missing there is no grade, 0, unless the others already give the worst. */
export function overallGrade(each: readonly number[], grades: number): number {
  const worst = Math.max(...each);
  return worst === grades || !each.includes(0) ? worst : 0;
}

export function titleOf({ name, title }: Standard): string {
  return translate(catalogued(title ?? name));
}
