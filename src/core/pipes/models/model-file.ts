import { z } from 'zod';
import { double, glmSchema, modelSchema } from '../../learn/schemas';
import { savedFormat } from '../../saved-format';
import { MODEL_NAMES } from './list';
import type { RiskModel } from './risk-model';

const name = z.string();

const riskModelSchema: z.ZodType<RiskModel> = z.object({
  name: z.enum(MODEL_NAMES),
  asOf: z.number(),
  breakCount: z.number(),
  encoding: z.object({
    materials: z.array(z.string()),
    diameter: double,
    installed: double,
    age: double,
    extras: z.array(
      z.discriminatedUnion('kind', [
        z.object({ name, kind: z.literal('category'), levels: z.array(z.string()) }),
        z.object({ name, kind: z.literal('number'), typical: double }),
        z.object({ name, kind: z.literal('date') }),
      ]),
    ),
  }),
  surroundings: z.object({ neighbours: z.boolean(), junctions: z.boolean(), street: z.boolean(), dma: z.boolean() }),
  logRate: double,
  baseline: glmSchema,
  frailtyShape: double,
  members: z.array(z.object({ model: modelSchema, weight: double })).min(1),
  level: z.object({ factor: double, yearlyVariance: double, factorVariance: double }),
});

/** Version 1 had other names for the level's two variances. */
function fromVersion1(saved: unknown): unknown {
  const { level, ...rest } = z
    .looseObject({ level: z.object({ factor: double, swing: double, doubt: double }) })
    .parse(saved);
  return { ...rest, level: { factor: level.factor, yearlyVariance: level.swing, factorVariance: level.doubt } };
}

/** A `.model` file. */
export const riskModelFile = savedFormat('mainstay-model', riskModelSchema, [fromVersion1]);
