import { z } from 'zod';
import { double, memorySchema, networkSchema, scaleSchema } from '../learn/schemas';
import { savedFormat } from '../saved-format';
import type { LabModel } from './model';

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
