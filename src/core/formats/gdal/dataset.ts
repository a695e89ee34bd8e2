import { InputError } from '../../errors';
import type { Geometry } from '../../geometry/geometry';
import { WGS84 } from '../../table/table';
import { msg } from '../../wording/message';
import { datasetName } from '../datasets';
import { extensionOf, type InputFile } from '../format';
import { type Gdal, GdalError, loadGdal } from './engine';
import { type Features, readFeatures } from './features';

export interface Driver {
  name: string;
  label: string;
  options?: string[];
  /** Whether GDAL may pass its text on in the file's own encoding. */
  rawText?: boolean;
}

const MAPINFO: Driver = { name: 'MapInfo File', label: 'MapInfo table', rawText: true };
// GDAL's own recoding drops the last letter of Windows-1258 text, so it is turned off.
export const SHAPEFILE: Driver = { name: 'ESRI Shapefile', label: 'Shapefile', options: ['ENCODING='], rawText: true };
export const DRIVERS: Record<string, Driver> = {
  shp: SHAPEFILE,
  dbf: SHAPEFILE,
  gpkg: { name: 'GPKG', label: 'GeoPackage' },
  gdb: { name: 'OpenFileGDB', label: 'File Geodatabase' },
  tab: MAPINFO,
  mif: MAPINFO,
  dxf: { name: 'DXF', label: 'DXF drawing' },
};

export async function withOpened<Result>(
  files: InputFile[],
  work: (gdal: Gdal, dataset: number) => Result,
): Promise<Result> {
  const name = datasetName(files);
  const extension = extensionOf(name);
  const driver = DRIVERS[extension];
  const gdal = await loadGdal();
  // The files get names of our own, except where they refer to each other by name.
  const keepNames = extension === 'gdb' || extension === 'tab';
  const renamed = files.map((file) => ({
    ...file,
    name: keepNames ? file.name.replace(/^.*\//, '') : `layer.${extensionOf(file.name)}`,
  }));
  const open = (folder: string) =>
    gdal.withDataset(
      extension === 'gdb' ? folder : `${folder}/${renamed[0].name}`,
      driver.name,
      driver.options ?? [],
      (dataset) => work(gdal, dataset),
    );
  try {
    return gdal.withFolder(renamed, open, extension === 'gdb' ? '.gdb' : '');
  } catch (error) {
    if (!(error instanceof GdalError)) throw error;
    throw new InputError(
      msg`${name} cannot be read as a ${driver.label} (${error.message}). It may be damaged or incomplete; export it again.`,
    );
  }
}

export interface LayerPart {
  files: InputFile[];
  /** The flags that tell ogr2ogr what to take. */
  selection: string[];
  /** Whether to reproject the shapes while they are at hand. */
  reproject?: boolean;
}

export function readPart(
  { files, selection, reproject }: LayerPart,
  onProgress: (fraction: number) => void,
): Promise<Features & { inWgs84?: Geometry }> {
  return withOpened(files, (gdal, dataset) => {
    const features = readFeatures(gdal, dataset, datasetName(files), selection, onProgress);
    const { geometry, crs } = features;
    if (!reproject || !crs || crs.name === WGS84.name || geometry.x.length === 0) return features;
    try {
      return {
        ...features,
        inWgs84: { ...geometry, ...gdal.transform(geometry.x, geometry.y, crs.definition, WGS84.definition) },
      };
    } catch (error) {
      // The user may yet name another system; if not, placing the table reports this.
      if (error instanceof GdalError) return features;
      throw error;
    }
  });
}
