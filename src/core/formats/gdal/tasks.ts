import type { Task } from '../../runner';
import { msg } from '../../wording/message';
import type { LayerPart, readPart } from './dataset';

// Every helper thread lists these, so they load GDAL's side of things only when they run.

export const startGdal: Task<null, void> = {
  name: 'startGdal',
  run: async () => void (await (await import('./engine')).loadGdal()),
};

export const readLayerPart: Task<LayerPart, Awaited<ReturnType<typeof readPart>>> = {
  name: 'readLayerPart',
  run: async (part, report) =>
    (await import('./dataset')).readPart(
      part,
      (fraction) => part.reproject || report({ stage: msg`Reading`, fraction }),
    ),
};
