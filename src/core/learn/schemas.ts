// The fitted models as users store them. A change to one of these types is a change of file format: see CONTRIBUTING.md.
import { z } from 'zod';
import type { ClassScores } from './classes';
import type { Memory } from './memory';
import type { Model } from './models';
import { type Network, TRANSFERS, weightsBefore } from './network';
import type { Training } from './train';

/** Any double. A statistic of no rows is NaN, which `z.number()` would refuse. */
export const double = z.custom<number>((value) => typeof value === 'number');
const doubles = z.array(double);

export const networkSchema: z.ZodType<Network> = z
  .object({
    inputs: z.int().min(0),
    layers: z.array(z.object({ size: z.int().min(1), transfer: z.enum(TRANSFERS) })).min(1),
    weights: z.instanceof(Float64Array),
  })
  .refine((network) => network.weights.length === weightsBefore(network));

export const memorySchema: z.ZodType<Memory> = z.object({
  kind: z.enum(['delay', 'feedback', 'gamma']),
  depth: z.int().min(0),
  mu: double,
});

export const scaleSchema = z.object({ centre: double, spread: double });

export const trainingSchema: z.ZodType<Training> = z.object({
  network: networkSchema,
  errors: z.object({ training: doubles, validation: doubles, test: doubles }),
  epochs: z.int(),
  bestEpoch: z.int(),
  swarms: z.array(z.tuple([z.int(), z.int()])).optional(),
});

export const classScoresSchema: z.ZodType<ClassScores> = z.object({
  accuracy: double,
  macroF1: double,
  brier: double,
  confusion: z.array(doubles),
  precision: doubles,
  recall: doubles,
});

const prior = { prior: z.array(z.object({ slope: double, mean: double })), used: z.array(z.int().min(0)) };

export const glmSchema = z.object({
  kind: z.literal('glm'),
  intercept: double,
  terms: z.array(z.object({ knots: doubles, effects: doubles })),
  ...prior,
});

export const modelSchema: z.ZodType<Model> = z.discriminatedUnion('kind', [
  glmSchema,
  z.object({ kind: z.literal('ann'), network: networkSchema, scales: z.array(scaleSchema), ...prior }),
  z.object({
    kind: z.literal('boosting'),
    depth: z.int().min(0),
    inputs: z.instanceof(Int32Array),
    thresholds: z.instanceof(Float32Array),
    values: z.instanceof(Float32Array),
    ...prior,
  }),
]);
