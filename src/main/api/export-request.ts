import { z } from 'zod';
import { EXPORT_FORMATS } from '../../core/formats/list';
import { kindSchema } from '../projects/project';

const file = { format: z.enum(EXPORT_FORMATS), sourceCrs: z.boolean() };

export const exportRequestSchema = z.discriminatedUnion('what', [
  z.object({
    what: z.literal('ranking'),
    only: z.enum(['all', 'mains', 'services']),
    dma: z.int().optional(),
    by: z.enum(['pipe', 'street', 'dma']),
    ...file,
  }),
  z.object({ what: z.literal('problems'), kind: kindSchema, ...file }),
  z.object({ what: z.literal('scores'), ...file }),
  z.object({ what: z.literal('grades'), ...file }),
  z.object({ what: z.literal('forecasts'), ...file }),
  z.object({ what: z.literal('plan'), by: z.enum(['pipe', 'package']), ...file }),
  z.object({ what: z.literal('report'), format: z.enum(['pdf', 'xlsx']) }),
  z.object({ what: z.literal('project'), format: z.literal('mainstay') }),
  /** With no run, by the saved model. */
  z.object({ what: z.literal('predictions'), run: z.int().min(0).optional(), ...file }),
  z.object({ what: z.literal('model'), format: z.literal('model') }),
  z.object({ what: z.literal('lab-model'), run: z.int().min(0), format: z.literal('lab') }),
]);

export type ExportRequest = z.infer<typeof exportRequestSchema>;
