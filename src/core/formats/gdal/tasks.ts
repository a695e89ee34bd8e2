import type { Task } from '../../runner';
import { msg } from '../../wording/message';
import type { LayerPart, readPart } from './dataset';

// Every helper thread imports these tasks, so each imports GDAL only when it runs.

export const startGdal: Task<null, void> = {
  name: 'startGdal',
  async run() {
    const { loadGdal } = await import('./engine');
    await loadGdal();
  },
};

export const readLayerPart: Task<LayerPart, Awaited<ReturnType<typeof readPart>>> = {
  name: 'readLayerPart',
  async run(part, report) {
    const { readPart } = await import('./dataset');
    return readPart(part, (fraction) => {
      // When two threads share a layer, only the one that reads the attributes reports.
      if (!part.reproject) report({ stage: msg`Reading`, fraction });
    });
  },
};
