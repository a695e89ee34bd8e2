import type { Format } from '../format';
import type { Driver } from '../gdal/driver';

const DRIVER: Driver = { name: 'DXF', label: 'DXF drawing' };

export const dxf = {
  label: 'DXF',
  extensions: ['dxf'],
  reader: import.meta.env.SSR && (async () => (await import('../gdal/read')).gdalReader(DRIVER)),
} as const satisfies Format;
