import { percent } from '../wording/numbers';
import { t } from '../wording/translate';
import type { RecordDiagnosis } from './diagnose';
import type { Structure } from './structure';

export function elementName({ kind }: Structure, element: number): string {
  return kind === 'beam' ? t`Element ${element}` : t`Storey ${element}`;
}

export function findingVerdict(
  structure: Structure,
  { damaged, fits, probability, candidates, alternatives, shifts }: RecordDiagnosis,
): string {
  if (shifts.every(Number.isNaN)) return t`It has no frequencies, so nothing can be said.`;
  const misfit = t`No simulated damage fits these frequencies. Look for a change of mass, supports or temperature, or a faulty sensor.`;
  if (!damaged) return fits ? t`No damage is found. The chance of some is ${percent(probability)}.` : misfit;
  const places = candidates
    .slice(0, alternatives.length)
    .map((one) => t`${elementName(structure, one.element)} (${percent(one.probability)}, losing ${percent(one.loss)})`)
    .join(', ');
  if (!fits) return t`${misfit} The nearest: ${places}.`;
  return alternatives.length > 1
    ? t`Damaged. The frequencies leave these places open: ${places}.`
    : t`Damaged: ${places}.`;
}
