import type { Layer, Transfer } from '../learn/network';
import type { TrainerName } from '../learn/trainer-names';
import { msg } from '../wording/message';

export const LAB_MODEL_LABELS = {
  network: msg`Feed-forward network`,
  elm: msg`Extreme learning machine`,
  'time-lagged': msg`Time-lagged network`,
} as const;
export type LabModelName = keyof typeof LAB_MODEL_LABELS;
export const LAB_MODEL_NAMES = Object.keys(LAB_MODEL_LABELS) as [LabModelName, ...LabModelName[]];

export interface LabSettings {
  target: string;
  /** By default, every column that could be one. */
  inputs?: string[];
  /** Takes a column of numbers for classes. */
  classes?: boolean;
  model: LabModelName;
  /** The hidden layers. An ELM uses the first one's size, and a time-lagged network picks its own. */
  layers: Layer[];
  /** By default, purelin for a number and logsig for classes. */
  output?: Transfer;
  trainer: TrainerName;
  seed: number;
}

export const DEFAULT_LAB_SETTINGS: LabSettings = {
  target: '',
  model: 'network',
  layers: [{ size: 6, transfer: 'tansig' }],
  trainer: 'lm',
  seed: 1,
};

export const [MOST_LAYERS, MOST_NEURONS, MOST_LEVELS] = [5, 200, 20];
