import type { Format } from '../format';
import type { Driver } from '../gdal/driver';

const DRIVER: Driver = { name: 'OpenFileGDB', label: 'File Geodatabase', opensFolder: true, keepsNames: ['gdb'] };

export const geodatabase = {
  label: 'File Geodatabase',
  extensions: ['gdb'],
  folder: { contains: 'gdbtable' },
  reader: import.meta.env.SSR && (async () => (await import('../gdal/read')).gdalReader(DRIVER)),
} as const satisfies Format;
