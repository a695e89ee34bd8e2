import { readLayerPart, startGdal } from './formats/gdal/tasks';
import { trainOneSize } from './learn/sweep';
import { explainMember, fitMember } from './pipes/models/members';
import { predictGrades } from './quality/predictors';
import { shutPipes } from './renewal/consequence/hydraulics';
import type { Task } from './runner';
import { solveSeries } from './series/forecaster';
import { simulateDamage } from './structures/cases';
import { trainElement } from './structures/networks';

/** Every task that may be sent to another thread, which finds it here by name. */
export const TASKS: Task<never, unknown>[] = [
  trainOneSize,
  fitMember,
  explainMember,
  predictGrades,
  solveSeries,
  shutPipes,
  simulateDamage,
  trainElement,
  startGdal,
  readLayerPart,
];
