import { z } from 'zod';
import { classScoresSchema, double, memorySchema, networkSchema, scaleSchema, trainingSchema } from '../learn/schemas';
import { savedFormat } from '../saved-format';
import type { LabModel } from './model';
import type { LabRun } from './run';
import { labSettingsSchema } from './settings';

const variableSchema = scaleSchema.extend({
  name: z.string(),
  levels: z.array(z.string()).optional(),
  range: z.tuple([double, double]).optional(),
});

const labModelSchema: z.ZodType<LabModel> = z.object({
  inputs: z.array(variableSchema),
  target: variableSchema,
  network: networkSchema,
  memory: memorySchema.optional(),
});

/** A `.lab` file. */
export const labModelFile = savedFormat('mainstay-lab', labModelSchema);

const scoresSchema = z.union([classScoresSchema, z.object({ mae: double, rmse: double, r2: double })]);

const labRunSchema: z.ZodType<LabRun> = z.object({
  settings: labSettingsSchema,
  model: labModelSchema,
  training: trainingSchema.optional(),
  dated: z.boolean(),
  testRows: z.int(),
  scores: scoresSchema,
  baseline: scoresSchema,
  sample: z.object({ actual: z.instanceof(Float64Array), predicted: z.instanceof(Float32Array) }),
  effects: z.array(z.object({ x: z.array(double), y: z.array(double) })),
});

/** A run, as a project keeps it. */
export const labRunFile = savedFormat('mainstay-lab-run', labRunSchema);
