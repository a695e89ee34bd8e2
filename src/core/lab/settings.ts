import { z } from 'zod';
import { KINDS } from '../import/kinds';
import { TRANSFERS } from '../learn/network';
import { TRAINER_NAMES } from '../learn/trainer-names';
import { seedField, textField } from '../settings-fields';
import { msg } from '../wording/message';

export const LAB_MODEL_LABELS = {
  network: msg`Feed-forward network`,
  elm: msg`Extreme learning machine`,
  'time-lagged': msg`Time-lagged network`,
} as const;
export type LabModelName = keyof typeof LAB_MODEL_LABELS;
export const LAB_MODEL_NAMES = Object.keys(LAB_MODEL_LABELS) as [LabModelName, ...LabModelName[]];

export const MOST_LAYERS = 5;
export const MOST_NEURONS = 200;
/** A column with more values than this is no category. */
export const MOST_LEVELS = 20;

export const labSettingsSchema = z
  .object({
    /** The kind of table to learn from. */
    table: z.enum(KINDS).default('table'),
    target: textField.default(''),
    /** By default, every column that could be one. */
    inputs: z.array(textField).max(1000).optional(),
    /** Takes a column of numbers for classes. */
    classes: z.boolean().optional(),
    model: z.enum(LAB_MODEL_NAMES).default('network'),
    /** The hidden layers. An ELM uses the first one's size, and a time-lagged network picks its own. */
    layers: z
      .array(z.object({ size: z.int().min(1).max(MOST_NEURONS), transfer: z.enum(TRANSFERS) }))
      .max(MOST_LAYERS)
      .default([{ size: 6, transfer: 'tansig' }]),
    /** By default, purelin for a number and logsig for classes. */
    output: z.enum(TRANSFERS).optional(),
    trainer: z.enum(TRAINER_NAMES).default('lm'),
    seed: seedField,
  })
  .prefault({});

export type LabSettings = z.output<typeof labSettingsSchema>;
export const DEFAULT_LAB_SETTINGS = labSettingsSchema.parse({});
