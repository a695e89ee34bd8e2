import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { trainOneSize } from '../learn/sweep';
import { TRAINER_NAMES } from '../learn/trainer-names';
import { seedField } from '../settings-fields';
import { msg } from '../wording/message';
import { rule } from '../wording/validation';
import { scoreTable, trainLabelled } from './labelled';

const size = z.int().min(1);

const sweepSettingsSchema = z
  .object({
    /** The fewest and the most hidden neurons to try. */
    hidden: z
      .tuple([size, size])
      .refine(([fewest, most]) => fewest <= most, rule(msg`Give the fewest hidden neurons first.`))
      .default([1, 30]),
    trainer: z.enum(TRAINER_NAMES).default('lm'),
    seed: seedField,
  })
  .prefault({});

/** The pipe-break paper's protocol, on a table with a 0/1 outcome. */
export const sweepAnalysis = defineAnalysis({
  name: 'sweep',
  version: 1,
  title: msg`Training on the labelled table`,
  settings: { sweep: sweepSettingsSchema },
  inputs: () => ({ tables: ['labelled'] }),
  tasks: [trainOneSize],
  run: async (context) => trainLabelled(await context.reader('labelled'), context.settings.sweep, context.runner),
  tables: { scores: async (result, _options, context) => scoreTable(result, (await context.reader('labelled')).table) },
});
