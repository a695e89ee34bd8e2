import { InputError } from '../errors';
import { checkLimit } from '../table/limits';
import { distinctNames, type Table, WGS84 } from '../table/table';
import { msg } from '../wording/message';
import { datasetName, groupFiles, isNotes } from './datasets';
import {
  type ExportFormat,
  extensionOf,
  type InputFile,
  type Layer,
  type Reader,
  type ReadOptions,
  stemOf,
  type WriteOptions,
  type Writer,
} from './format';

// Each parser loads when it is first needed.
const csv = async () => (await import('./csv')).readCsv;
const geojson = async () => (await import('./geojson')).readGeoJson;
const spreadsheet = async () => (await import('./spreadsheet')).readSpreadsheet;
const gdal = async () => (await import('./gdal/read')).readWithGdal;
const kml = async () => (await import('./kml')).readKml;

const READERS: Record<string, () => Promise<Reader>> = {
  csv,
  tsv: csv,
  txt: csv,
  xlsx: spreadsheet,
  xlsm: spreadsheet,
  xls: spreadsheet,
  ods: spreadsheet,
  geojson,
  json: geojson,
  shp: gdal,
  dbf: gdal,
  gpkg: gdal,
  gdb: gdal,
  tab: gdal,
  mif: gdal,
  dxf: gdal,
  kml,
  kmz: kml,
  inp: async () => (await import('./epanet')).readEpanet,
  zip: async () => readArchive,
};

const WRITERS: Record<ExportFormat, () => Promise<Writer>> = {
  csv: async () => (await import('./csv')).writeCsv,
  xlsx: async () => (await import('./workbook')).writeXlsx,
  geojson: async () => (await import('./geojson')).writeGeoJson,
  gpkg: async () => (await import('./gdal/write')).writeGeoPackage,
  zip: async () => (await import('./gdal/write')).writeShapefile,
  kml: async () => (await import('./kml')).writeKml,
};

function formatOf(files: InputFile[]): string {
  const extension = extensionOf(datasetName(files));
  // ".tab" is both MapInfo's and tab-separated text's.
  return extension === 'tab' && !/^\W*!table/i.test(new TextDecoder().decode(files[0].bytes.subarray(0, 16)))
    ? 'tsv'
    : extension;
}

/** The layers of every dataset in a zip archive. Archives within it are not opened. */
const readArchive: Reader = async (file, _companions, options) => {
  const entries = (await import('./zip')).unzip(file);
  // A geodatabase is often zipped from inside its folder.
  const bare = entries.some(({ name }) => /^[^/]*\.gdbtable$/i.test(name));
  const datasets = groupFiles(
    entries.map(({ name, bytes }) => ({ name: bare ? `${stemOf(stemOf(file.name))}.gdb/${name}` : name, bytes })),
  ).filter((files) => Object.hasOwn(READERS, formatOf(files)) && formatOf(files) !== 'zip' && !isNotes(files[0].name));
  if (datasets.length === 0) throw new InputError(msg`${file.name} holds no table or GIS layer.`);
  const layers = [];
  for (const files of datasets) layers.push(...(await openLayers(files, options)));
  return layers;
};

/** The layers of a dataset: a file, followed by its companions. */
export async function openLayers(files: InputFile[], options: ReadOptions): Promise<Layer[]> {
  const [name, format] = [datasetName(files), formatOf(files)];
  if (!Object.hasOwn(READERS, format)) {
    const remedy = /^(shx|prj|cpg|mid|map|dat)$/.test(format)
      ? msg`Give it together with the other files of that name.`
      : msg`Use CSV, Excel, Shapefile, GeoPackage, File Geodatabase, GeoJSON, KML, MapInfo, DXF or EPANET.`;
    throw new InputError(msg`${name} is not a kind of file that Mainstay reads. ${remedy}`);
  }
  for (const file of files) checkLimit(file.name, 'fileBytes', file.bytes.length);
  const layers = files.every(({ bytes }) => bytes.length === 0)
    ? []
    : await (await READERS[format]())(files[0], files.slice(1), options);
  if (layers.length === 0) throw new InputError(msg`${name} is empty. Export it again.`);
  return distinctNames(layers.map((layer) => layer.name)).map((unique, at) => ({ ...layers[at], name: unique }));
}

export function checkWritable(name: string): ExportFormat {
  const extension = extensionOf(name).replace(/^json$/, 'geojson');
  if (Object.hasOwn(WRITERS, extension)) return extension as ExportFormat;
  throw new InputError(
    msg`Cannot tell what to write from the name "${name}". End it with .csv, .xlsx, .geojson, .gpkg, .kml, or .zip for a Shapefile.`,
  );
}

/** The format is that of the name's extension. */
export async function writeTable(table: Table, name: string, options: WriteOptions = {}): Promise<Uint8Array> {
  const format = checkWritable(name);
  const { geometry, crs } = table;
  let written = table;
  if (options.sourceCrs && format !== 'kml' && geometry?.geographic && crs && crs.name !== WGS84.name) {
    written = {
      ...table,
      geometry: {
        ...(await (await import('./gdal/crs')).reproject(geometry, WGS84.definition, crs.definition)),
        geographic: false,
      },
    };
  }
  return (await WRITERS[format]())(written, options);
}
