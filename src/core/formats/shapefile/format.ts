import { msg } from '../../wording/message';
import type { Format } from '../format';
import type { Driver } from '../gdal/driver';

const DRIVER: Driver = {
  name: 'ESRI Shapefile',
  label: 'Shapefile',
  // GDAL's own recoding drops the last letter of Windows-1258 text, so it is turned off.
  openOptions: ['ENCODING='],
  encoding: 'declared',
  singleLayer: true,
};

export const shapefile = {
  label: 'Shapefile',
  extensions: ['shp', 'dbf'],
  companions: {
    shp: {
      required: ['dbf', 'shx'],
      optional: ['prj', 'cpg'],
      auxiliary: ['qix', 'sbn', 'sbx', 'qmd', 'qpj', 'shp.xml', 'fix', 'ain', 'aih', 'atx'],
    },
  },
  reader: import.meta.env.SSR && (async () => (await import('../gdal/read')).gdalReader(DRIVER)),
  export: {
    extension: 'zip',
    label: msg`Shapefile, zipped`,
    position: 5,
    writer: import.meta.env.SSR && (async () => (await import('./write')).shapefileWriter(DRIVER)),
  },
} as const satisfies Format;
