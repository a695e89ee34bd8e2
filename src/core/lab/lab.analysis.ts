import { z } from 'zod';
import type { HistoryRecord } from '../analysis/analysis';
import { defineAnalysis } from '../analysis/analysis';
import { InputError } from '../errors';
import type { InputFile } from '../formats/format';
import { blobField } from '../settings-fields';
import { msg } from '../wording/message';
import type { LabModel } from './model';
import { predictionTable } from './model';
import { labModelFile, labRunFile } from './model-file';
import type { LabRun } from './run';
import { runLab } from './run';
import { labSettingsSchema } from './settings';

/** As many as the screen can list side by side. */
const RUNS_KEPT = 12;

/** Trains one network on any table. Its runs are kept, whatever becomes of the table. */
export const labAnalysis = defineAnalysis({
  name: 'lab',
  version: 1,
  title: msg`Training in the lab`,
  settings: { lab: labSettingsSchema },
  inputs: ({ lab }) => ({ tables: [lab.table] }),
  async run(context) {
    const { lab } = context.settings;
    return runLab(await context.reader(lab.table), lab, context.runner.report);
  },
  history: { format: labRunFile, recordOf: (run) => run, most: RUNS_KEPT },
  files: { lab: ({ model }) => labModelFile.write(model) },
});

/** The models that can predict: those of the kept runs, and the one from a `.lab` file. */
export const labModelsAnalysis = defineAnalysis({
  name: 'labModels',
  version: 1,
  title: msg`Predicting`,
  transient: true,
  inputs: () => ({ attachments: ['labModel'], histories: [labAnalysis] }),
  run: async (context) => ({ file: await context.attachment('labModel'), runs: context.history(labAnalysis) }),
  /** With no `run`, the model is the file's. */
  exportOptions: z.object({ run: blobField.optional() }),
  tables: {
    async predictions(models, { run }, context) {
      return predictionTable(await chosenModel(models, run), await context.reader('newRows'));
    },
  },
  files: { lab: async (models, { run }) => labModelFile.write(await chosenModel(models, run)) },
});

async function chosenModel(
  { file, runs }: { file?: InputFile; runs: HistoryRecord<LabRun>[] },
  run?: string,
): Promise<LabModel> {
  if (run === undefined && file) return labModelFile.read(file);
  const record = runs.find(({ blob }) => blob === run);
  if (!record) throw new InputError(msg`That model is no longer there. Train it again.`);
  return (await record.read()).model;
}
