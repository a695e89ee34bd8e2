import { InputError } from '../../errors';
import type { Geometry } from '../../geometry/geometry';
import { WGS84 } from '../../table/table';
import { msg } from '../../wording/message';
import { extensionOf, type InputFile } from '../format';
import type { Driver } from './driver';
import { type Gdal, GdalError, loadGdal } from './engine';
import { type Features, readFeatures } from './features';

/** A dataset, with the driver that opens it. */
export interface GdalSource {
  name: string;
  files: InputFile[];
  driver: Driver;
}

/** Opens a dataset for the length of `work`, and reports GDAL's errors as faults of the file. */
export async function withOpened<Result>(
  { name, files, driver }: GdalSource,
  work: (gdal: Gdal, dataset: number) => Result,
): Promise<Result> {
  const extension = extensionOf(name);
  const gdal = await loadGdal();
  // The files get names of our own, except where they refer to each other by name.
  const keepNames = driver.keepsNames?.includes(extension);
  const renamed = files.map((file) => ({
    ...file,
    name: keepNames ? file.name.replace(/^.*\//, '') : `layer.${extensionOf(file.name)}`,
  }));
  const open = (folder: string) => {
    const path = driver.opensFolder ? folder : `${folder}/${renamed[0].name}`;
    return gdal.withDataset(path, driver.name, driver.openOptions ?? [], (dataset) => work(gdal, dataset));
  };
  try {
    return gdal.withFolder(renamed, open, driver.opensFolder ? `.${extension}` : '');
  } catch (error) {
    if (!(error instanceof GdalError)) throw error;
    throw new InputError(
      msg`${name} cannot be read as a ${driver.label} (${error.message}). It may be damaged or incomplete; export it again.`,
    );
  }
}

/** One thread's share of reading a layer: its attributes, its shapes, or both. */
export interface LayerPart {
  source: GdalSource;
  /** The flags that tell ogr2ogr what to take. */
  selection: string[];
  /** Whether to reproject the shapes while they are at hand. */
  reproject?: boolean;
}

export function readPart(
  { source, selection, reproject }: LayerPart,
  onProgress: (fraction: number) => void,
): Promise<Features & { inWgs84?: Geometry }> {
  return withOpened(source, (gdal, dataset) => {
    const features = readFeatures(gdal, dataset, source.name, selection, onProgress);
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
