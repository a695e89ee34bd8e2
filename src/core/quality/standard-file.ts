import { z } from 'zod';
import type { InputFile } from '../formats/format';
import { stemOf } from '../formats/format';
import { parseJsonFile } from '../formats/json-file';
import { msg } from '../wording/message';
import { rule } from '../wording/validation';
import type { Standard } from './standards';

const range = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, rule(msg`A minimum is above its maximum.`));

/** Each indicator has one bit of a 32-bit word, in a day's record of what decided its grade. */
const MOST_INDICATORS = 30;

export const standardSchema = z.object({
  name: z.string().trim().min(1).max(120),
  title: z.string().max(200).optional(),
  source: z.string().max(2000).optional(),
  indicators: z
    .record(z.string().min(1).max(200), z.array(range).min(1).max(8))
    .refine(
      (all) => Object.keys(all).length > 0 && Object.keys(all).length <= MOST_INDICATORS,
      rule(msg`Give from 1 to ${MOST_INDICATORS} indicators.`),
    ),
});

export async function readStandard(file: InputFile): Promise<Standard> {
  return parseJsonFile(
    file,
    standardSchema.extend({ name: standardSchema.shape.name.default(stemOf(file.name)) }),
    msg`a grading standard`,
  );
}
