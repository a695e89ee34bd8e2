import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { InputError } from '../errors';
import { TRAINER_NAMES } from '../learn/trainer-names';
import { seedField } from '../settings-fields';
import { readSettled } from '../table/reader';
import { msg } from '../wording/message';
import { simulateDamage } from './cases';
import { diagnose } from './diagnose';
import { readMeasured } from './measured';
import { trainElement } from './networks';
import { DIAGNOSIS_TRAINER, STRUCTURE_FIELDS, structureSchema } from './structure';

const diagnosisSettingsSchema = z
  .object({
    trainer: z.enum(TRAINER_NAMES).default(DIAGNOSIS_TRAINER),
    seed: seedField,
    /** How long to train each element's network, for comparing trainers. The result then varies from run to run. */
    seconds: z.number().positive().optional(),
  })
  .prefault({});

/** Says where a described structure is damaged, from its natural frequencies. */
export const diagnosisAnalysis = defineAnalysis({
  name: 'diagnosis',
  version: 1,
  title: msg`Diagnosing the structure`,
  settings: { structure: structureSchema.optional(), diagnosis: diagnosisSettingsSchema },
  fieldLabels: STRUCTURE_FIELDS,
  inputs: () => ({ tables: ['frequencies'] }),
  tasks: [simulateDamage, trainElement],
  async run(context) {
    const { structure, diagnosis } = context.settings;
    if (!structure) throw new InputError(msg`Describe the structure first.`);
    const measured = readSettled(await context.reader('frequencies'), readMeasured);
    return diagnose(structure, measured, diagnosis, context.runner);
  },
});
