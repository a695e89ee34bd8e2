import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { readSettled } from '../table/reader';
import { msg } from '../wording/message';
import { assessQuality } from './assess';
import { paperExperiment } from './experiment';
import { gradeTable } from './grade-table';
import { readQualityLog } from './log';
import { predictGrades } from './predictors';
import { DEFAULT_ALERT, qualitySettingsSchema } from './settings';

/** Grades each day at each site, and predicts the coming week. */
export const qualityAnalysis = defineAnalysis({
  name: 'quality',
  version: 1,
  title: msg`Grading the water`,
  settings: { quality: qualitySettingsSchema },
  /** `alert` is the chance of the last grade, in percent, from which a day is marked. */
  viewSettings: { alert: z.int().min(1).max(100).default(DEFAULT_ALERT) },
  fieldLabels: { standards: msg`The list of standards`, indicators: msg`An indicator's limits` },
  inputs: () => ({ tables: ['quality'] }),
  tasks: [predictGrades],
  async run(context) {
    const log = readSettled(await context.reader('quality'), readQualityLog);
    return assessQuality(log, context.settings.quality, context.runner);
  },
  tables: { grades: gradeTable },
});

/** The water-quality paper's own comparison of three networks. */
export const experimentAnalysis = defineAnalysis({
  name: 'experiment',
  version: 1,
  title: msg`Running the paper's experiment`,
  settings: { quality: qualitySettingsSchema },
  // It grades daily means by the one usual standard, and predicts nothing.
  narrowSettings: ({ quality }) => ({ quality: { ...quality, siteStandards: {}, daily: 'mean' as const, lead: 1 } }),
  inputs: () => ({ tables: ['quality'] }),
  async run(context) {
    const log = readSettled(await context.reader('quality'), readQualityLog);
    return paperExperiment(log, context.settings.quality);
  },
});
