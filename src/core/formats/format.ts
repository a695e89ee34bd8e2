import type { Runner } from '../runner';
import type { Table } from '../table/table';
import { msg } from '../wording/message';

export interface InputFile {
  /** May hold folders, with forward slashes, as within a .gdb. */
  name: string;
  bytes: Uint8Array;
}

export interface ReadOptions {
  encoding?: string;
  runner: Runner;
}

/** A sheet or layer, known by name before the work of loading it is done. */
export interface Layer {
  name: string;
  /** What its shapes are declared to be, where the file says. */
  shapeKind?: number;
  /** Coordinates come as the file has them, with `crs` set if it names a system. */
  load(runner: Runner): Promise<Table>;
}

/** `companions` are the files that belong with `file`, such as a Shapefile's .dbf and .prj. */
export type Reader = (file: InputFile, companions: InputFile[], options: ReadOptions) => Layer[] | Promise<Layer[]>;

export interface WriteOptions {
  /** Write coordinates in the table's `crs` instead of WGS84. */
  sourceCrs?: boolean;
  /** Start a CSV file with a byte-order mark, without which Excel garbles accents. */
  forExcel?: boolean;
  /** For KML, a colour for each value of `risk_class`. */
  classColours?: string[];
}

export type Writer = (table: Table, options: WriteOptions) => Uint8Array | Promise<Uint8Array>;

export function extensionOf(name: string): string {
  return /\.([^./]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function stemOf(name: string): string {
  return name.replace(/^.*\/|\.[^./]*$/g, '');
}

export function loadedLayer(table: Table): Layer {
  return { name: table.name, load: async () => table };
}

export const EXPORT_LABELS = {
  csv: 'CSV',
  xlsx: msg`Excel workbook`,
  geojson: 'GeoJSON',
  gpkg: 'GeoPackage',
  zip: msg`Shapefile, zipped`,
  kml: 'KML',
} as const;
export type ExportFormat = keyof typeof EXPORT_LABELS;
export const EXPORT_FORMATS = Object.keys(EXPORT_LABELS) as [ExportFormat, ...ExportFormat[]];
