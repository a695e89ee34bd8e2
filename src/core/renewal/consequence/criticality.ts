import { gather, median } from '../../numeric/arrays';
import { rowLabels } from '../../pipes/records/read-pipes';
import { holdsNumbers } from '../../table/profile';
import type { Column } from '../../table/table';
import { anyWordOf } from '../../table/vocabulary';
import type { PipeNetwork } from './network';
import type { Register } from './register';

/**
 * Scores for criticality that is given in words: a plain ordinal scale, chosen by judgement. The first match counts,
 * so "not critical" is tried before "critical", and "very high" before "high".
 */
const CRITICALITY_WORDS = [
  { matches: anyWordOf('notCritical', 'criticalityLow'), score: 1 },
  { matches: anyWordOf('criticalityVeryHigh'), score: 4 },
  { matches: anyWordOf('criticalityHigh'), score: 3 },
  { matches: anyWordOf('criticalityMedium'), score: 2 },
];

/** Each row's score; NaN where it is missing or not understood. */
function readScores({ reader, table }: Register, column: Column): Float64Array {
  if (holdsNumbers(column)) return reader.numbers(column).values;
  const labels = rowLabels(column, table.rowCount);
  const scores = new Map<string, number | undefined>();
  for (const label of new Set(labels))
    scores.set(label, CRITICALITY_WORDS.find(({ matches }) => matches(label))?.score);
  return Float64Array.from(labels, (label) => scores.get(label) ?? NaN);
}

/** Each pipe's criticality divided by the median, where higher is worse. A pipe with none is given 1. */
export function readCriticality({ pipes }: PipeNetwork, register: Register): Float64Array | undefined {
  const { criticality } = register.roles;
  if (!criticality) return undefined;
  const scores = gather(readScores(register, criticality), pipes.rows);
  // A scale that starts at zero must not make a break free.
  const shift = scores.includes(0) ? 1 : 0;
  const middle = median(scores) + shift;
  if (!(middle > 0)) return undefined;
  return scores.map((score) => (score >= 0 ? (score + shift) / middle : 1));
}
