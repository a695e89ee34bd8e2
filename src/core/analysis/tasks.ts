import { readLayerPart, startGdal } from '../formats/gdal/tasks';
import type { Task } from '../runner';
import { ALL_ANALYSES } from './list';

/** Every task that may be sent to another thread, which finds it here by name. */
export const TASKS: Task<never, unknown>[] = [
  startGdal,
  readLayerPart,
  ...ALL_ANALYSES.flatMap(({ tasks = [] }) => tasks),
];
