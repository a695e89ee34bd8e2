import { DAY } from '../calendar';
import { InputError } from '../errors';
import type { TrainerName } from '../learn/trainer-names';
import { msg, quoted } from '../wording/message';

export const FORECASTER_LABELS = {
  blend: msg`Blend`,
  tlnn: msg`Time-lagged network`,
  ridge: 'Ridge',
  boosting: msg`Boosting`,
  persistence: msg`Persistence`,
  seasonal: msg`Seasonal naive`,
} as const;
export type ForecasterName = keyof typeof FORECASTER_LABELS;
export const FORECASTER_NAMES = Object.keys(FORECASTER_LABELS) as [ForecasterName, ...ForecasterName[]];

/** Each is at least one step of the series. */
export const SPANS = { step: 0, day: DAY, week: 7 * DAY, month: 30 * DAY, year: 365 * DAY };
export type Span = keyof typeof SPANS;

export interface SeriesSettings {
  span: Span;
  /** By default, where each series ends. */
  from?: string;
  model: ForecasterName;
  /** As YYYY-MM-DD, or MM-DD for every year. With none, they are learned from the series. */
  holidays: string[];
  trainer: TrainerName;
  seed: number;
}

export const DEFAULT_SERIES_SETTINGS: SeriesSettings = {
  span: 'week',
  model: 'blend',
  holidays: [],
  trainer: 'lm',
  seed: 1,
};

/** The paper counts errors under 2 degrees, and under 0.05. */
export const DEFAULT_TOLERANCES = [2, 0.05];

export const HOLIDAY = /^(\d{4}-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;
export const MOST_STEPS = 10_000;

/** Dates apart by commas or lines. Words beside them, such as a header or a holiday's name, are passed over. */
export function parseHolidays(text: string): string[] {
  const dates = text.split(/[\s,;"]+/).filter((word) => /\d[-/.]\d/.test(word));
  const wrong = dates.find((date) => !HOLIDAY.test(date));
  if (wrong || (dates.length === 0 && text.trim()))
    throw new InputError(msg`${quoted([wrong ?? text])} is not a holiday. Write YYYY-MM-DD, or MM-DD for every year.`);
  return dates;
}
