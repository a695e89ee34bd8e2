import { sum } from '../../numeric/arrays';
import { counted, msg } from '../../wording/message';
import { percent } from '../../wording/numbers';
import { t, translate } from '../../wording/translate';
import type { Interval } from './bootstrap';
import type { Entry, Evidence } from './evidence';
import { ENTRY_LABELS } from './evidence';

/** The share of length that the back-test's headline figure speaks of. */
export const DEFAULT_INSPECTED = 0.05;
export const INSPECTION_LABELS = { actual: [msg`Broke`, msg`Did not`], predicted: [msg`Inspected`, msg`Passed over`] };

export function chosenEntry({ entries, model }: Evidence): Entry {
  return entries.find(({ name }) => name === model) as Entry;
}

/** The confusion matrix for inspecting the worst length, up to a step of the curves. At a probability of 0.5, a rare event's matrix is empty. */
export function inspectionCounts(evidence: Evidence, step: number): number[][] {
  const inspections = chosenEntry(evidence).trials.map(({ inspection }) => inspection);
  const picked = Math.round(sum(inspections.map(({ pipes }) => pipes[step])));
  const found = Math.round(sum(inspections.map(({ broken }) => broken[step])));
  const pipes = sum(evidence.trials.map((trial) => trial.pipes));
  const broken = sum(evidence.trials.map((trial) => trial.brokenPipes));
  return [
    [found, broken - found],
    [picked - found, pipes - broken - picked + found],
  ];
}

function standingOf([low, high]: Interval): string {
  if (low > 0) return t`clearly better than`;
  return high < 0 ? t`worse than` : t`not clearly better than`;
}

export function evidenceVerdict(evidence: Evidence): string {
  const { horizon, trials, entries, lead } = evidence;
  const own = chosenEntry(evidence);
  const rival = entries.find(({ name }) => name === lead.over) as Entry;
  const [low, high] = own.intervals.top5.map((share) => percent(share));
  const standing = standingOf(lead.interval);
  return t`In ${counted(trials.length, 'back-test')}, the worst 5% of length had ${percent(own.metrics.top5)} of the breaks of the next ${counted(horizon, 'year')} (likely ${low} to ${high}); over the whole network the ranking was ${standing} "${translate(ENTRY_LABELS[rival.name]).toLowerCase()}", whose worst 5% had ${percent(rival.metrics.top5)}.`;
}
