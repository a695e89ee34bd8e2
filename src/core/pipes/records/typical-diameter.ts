import { median } from '../../numeric/arrays';
import type { Pipes } from './records';

/**
 * Millimetres, for a register with no diameters at all. It is a common size of street main, chosen by judgement. It sets
 * the costs of such a register's plan. A model learns nothing from a diameter that all pipes share.
 */
const FALLBACK_DIAMETER = 150;

/** The diameter in millimetres that stands in for a missing one: the median of those that are known. */
export function typicalDiameter({ diameter }: Pick<Pipes, 'diameter'>): number {
  return median(diameter) || FALLBACK_DIAMETER;
}
