import type { TrainerName } from '../learn/trainer-names';
import { msg } from '../wording/message';
import type { ModelName } from './models/list';

export interface RiskSettings {
  /** An ISO date; by default, the end of the break records. */
  asOf?: string;
  /** Years. */
  horizon: number;
  model: ModelName;
  /** For the neural network. */
  hidden: number;
  trainer: TrainerName;
  seed: number;
}

export const DEFAULT_RISK_SETTINGS: RiskSettings = { horizon: 3, model: 'blend', hidden: 5, trainer: 'lm', seed: 1 };
export const LONGEST_HORIZON = 30;

/** Breaks per 100 km a year at which classes 2 to 5 begin. They are fixed, not quantiles, so that runs compare. */
export const DEFAULT_BANDS = [5, 10, 25, 50];
export const CLASS_LABELS = [msg`Very low`, msg`Low`, msg`Medium`, msg`High`, msg`Very high`];

/** From 1, very low, to 5, very high. */
export function riskClass(rate: number, bands: readonly number[]): number {
  let level = 1;
  while (level <= bands.length && rate >= bands[level - 1]) level++;
  return level;
}
