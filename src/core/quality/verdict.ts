import type { ClassScores } from '../learn/classes';
import { sum } from '../numeric/arrays';
import { counted } from '../wording/message';
import { percent } from '../wording/numbers';
import { t } from '../wording/translate';
import { PREDICTOR_LABELS, type PredictorName } from './model-names';
import type { Prediction } from './prediction';

export function scoresOf({ models, chosen }: Prediction, wanted: PredictorName = chosen): ClassScores {
  return (models.find(({ name }) => name === wanted) ?? models[0]).test;
}

export function gradeVerdict(prediction: Prediction): string {
  const own = scoresOf(prediction);
  const yesterday = scoresOf(prediction, 'yesterday');
  const count = sum(own.confusion.map(sum));
  if (count === 0) return t`No day of the test period has a grade, so the predictions are untested.`;
  // This is two standard errors of a binomial proportion, or about a 95% interval.
  const margin = 2 * Math.sqrt((own.accuracy * (1 - own.accuracy)) / count);
  const caveat = Math.abs(own.accuracy - yesterday.accuracy) <= margin ? t` So small a gap could be chance.` : '';
  return t`${counted(prediction.lead, 'day')} ahead, "${PREDICTOR_LABELS[prediction.chosen]}" gave the right grade on ${percent(own.accuracy, 1)} of ${counted(count, 'test day')}, and "same as yesterday" on ${percent(yesterday.accuracy, 1)}.${caveat}`;
}
