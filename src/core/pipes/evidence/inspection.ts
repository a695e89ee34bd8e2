import { sum } from '../../numeric/arrays';
import { counted, msg } from '../../wording/message';
import { percent } from '../../wording/numbers';
import { t, translate } from '../../wording/translate';
import { MODEL_LABELS } from '../models/list';
import type { Entry, Evidence } from './backtest';

export const BASELINE_LABELS = { oldest: msg`Oldest first`, 'most-breaks': msg`Most past breaks first` };
export const ENTRY_LABELS = { ...MODEL_LABELS, ...BASELINE_LABELS };

export const DEFAULT_INSPECTED = 0.05;
export const INSPECTION_LABELS = { actual: [msg`Broke`, msg`Did not`], predicted: [msg`Inspected`, msg`Passed over`] };

export function chosenEntry({ entries, model }: Evidence): Entry {
  return entries.find(({ name }) => name === model) as Entry;
}

/** The confusion matrix for inspecting the worst length, up to a step of the curves. At a probability of 0.5, a rare event's matrix is empty. */
export function inspectionCounts(evidence: Evidence, step: number): number[][] {
  const [picked, found] = (['pipes', 'broken'] as const).map((what) =>
    Math.round(sum(chosenEntry(evidence).trials.map(({ inspection }) => inspection[what][step]))),
  );
  const [pipes, broken] = (['pipes', 'brokenPipes'] as const).map((what) =>
    sum(evidence.trials.map((trial) => trial[what])),
  );
  return [
    [found, broken - found],
    [picked - found, pipes - broken - picked + found],
  ];
}

export function evidenceVerdict({ horizon, trials, entries, model, lead }: Evidence): string {
  const [own, rival] = [model, lead.over].map((name) => entries.find((entry) => entry.name === name) as Entry);
  const [low, high] = own.intervals.top5.map((share) => percent(share));
  const standing =
    lead.interval[0] > 0 ? t`clearly better than` : lead.interval[1] < 0 ? t`worse than` : t`not clearly better than`;
  return t`In ${counted(trials.length, 'back-test')}, the worst 5% of length had ${percent(own.metrics.top5)} of the breaks of the next ${counted(horizon, 'year')} (likely ${low} to ${high}); over the whole network the ranking was ${standing} "${translate(ENTRY_LABELS[rival.name]).toLowerCase()}", whose worst 5% had ${percent(rival.metrics.top5)}.`;
}
