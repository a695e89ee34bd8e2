import { extensionOf, type Format, type InputFile } from '../format';
import type { Driver } from '../gdal/driver';

const DRIVER: Driver = {
  name: 'MapInfo File',
  label: 'MapInfo table',
  encoding: 'detected',
  singleLayer: true,
  keepsNames: ['tab'],
};

/** Tab-separated text also ends in ".tab". MapInfo's files of that name start with "!table". */
function recognises({ name, bytes }: InputFile): boolean {
  if (extensionOf(name) !== 'tab') return true;
  const start = new TextDecoder().decode(bytes.subarray(0, 16));
  return /^\W*!table/i.test(start);
}

export const mapinfo = {
  label: 'MapInfo',
  extensions: ['tab', 'mif'],
  companions: {
    tab: { optional: ['dat', 'map'], auxiliary: ['id', 'ind'] },
    mif: { optional: ['mid'] },
  },
  recognises,
  reader: import.meta.env.SSR && (async () => (await import('../gdal/read')).gdalReader(DRIVER)),
} as const satisfies Format;
