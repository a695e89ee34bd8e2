import { z } from 'zod';
import { DAY, timeFromIso } from '../calendar';
import { InputError } from '../errors';
import { TRAINER_NAMES } from '../learn/trainer-names';
import { seedField } from '../settings-fields';
import { msg, quoted } from '../wording/message';
import { rule } from '../wording/validation';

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

/** YYYY-MM-DD, or MM-DD for every year. */
const HOLIDAY = /^(\d{4}-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;
export const MOST_STEPS = 10_000;

export const seriesSettingsSchema = z
  .object({
    span: z.enum(Object.keys(SPANS) as [Span]).default('week'),
    /** How many steps to forecast, in place of the span. */
    steps: z.int().min(1).max(MOST_STEPS).optional(),
    /** On the series' own clock. By default, where each series ends. */
    from: z
      .string()
      .refine((text) => !Number.isNaN(timeFromIso(text)), rule(msg`Give a real date, with a year of four digits.`))
      .optional(),
    /** Predicts every later row, starting afresh after each span. */
    rolling: z.boolean().optional(),
    model: z.enum(FORECASTER_NAMES).default('blend'),
    /** With none, they are learned from the series. */
    holidays: z.array(z.string().regex(HOLIDAY)).max(50_000).default([]),
    trainer: z.enum(TRAINER_NAMES).default('lm'),
    seed: seedField,
  })
  .prefault({});

export type SeriesSettings = z.output<typeof seriesSettingsSchema>;
export const DEFAULT_SERIES_SETTINGS = seriesSettingsSchema.parse({});

/** The paper counts errors under 2 degrees, and under 0.05. */
export const DEFAULT_TOLERANCES = [2, 0.05];

/** Dates apart by commas or lines. Words beside them, such as a header or a holiday's name, are passed over. */
export function parseHolidays(text: string): string[] {
  const dates = text.split(/[\s,;"]+/).filter((word) => /\d[-/.]\d/.test(word));
  const wrong = dates.find((date) => !HOLIDAY.test(date));
  if (wrong || (dates.length === 0 && text.trim()))
    throw new InputError(msg`${quoted([wrong ?? text])} is not a holiday. Write YYYY-MM-DD, or MM-DD for every year.`);
  return dates;
}
