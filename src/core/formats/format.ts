import type { Runner } from '../runner';
import type { Table } from '../table/table';
import type { Text } from '../wording/message';

export interface InputFile {
  /** May hold folders, with forward slashes, as within a .gdb. */
  name: string;
  bytes: Uint8Array;
}

/** The files that are read together as one source. */
export interface Dataset {
  /** The name of the main file, or of the folder that holds the files. */
  name: string;
  file: InputFile;
  /** The files that belong with `file`, such as a Shapefile's .dbf and .prj. */
  companions: InputFile[];
}
export interface ReadOptions {
  encoding?: string;
  runner: Runner;
}

/** A sheet or layer, known by name before the work of loading it is done. */
export interface Layer {
  name: string;
  /** POINT, LINE or POLYGON, if the file declares what its shapes are. */
  shapeKind?: number;
  /** Coordinates come as the file has them, with `crs` set if it names a system. */
  load(runner: Runner): Promise<Table>;
}

export type Reader = (dataset: Dataset, options: ReadOptions) => Layer[] | Promise<Layer[]>;

export interface WriteOptions {
  /** Write coordinates in the table's `crs` instead of WGS84. */
  sourceCrs?: boolean;
  /** Start a CSV file with a byte-order mark, without which Excel garbles accents. */
  forExcel?: boolean;
  /** For KML, a colour for each value of `risk_class`. */
  classColours?: string[];
}

export type Writer = (table: Table, options: WriteOptions) => Uint8Array | Promise<Uint8Array>;

/**
 * Imports a reader or writer when it is first needed. Write it as `import.meta.env.SSR && (async () => ...)`. That
 * constant is false in the renderer's build, so the page can list the formats without bundling their parsers.
 */
export type Lazy<Code> = false | (() => Promise<Code>);

/** The extensions of the files that share a main file's name and belong with it. */
export interface Companions {
  /** A main file that comes without one of these is refused. */
  required?: readonly string[];
  optional?: readonly string[];
  /** Indexes and metadata, which hold none of the user's data. */
  auxiliary?: readonly string[];
}

export interface Export {
  extension: string;
  /** Other extensions that ask for this format in the name of an output file. */
  aliases?: readonly string[];
  /** What the export menu calls it. */
  label: Text;
  /** Its position in the export menu, from 1. */
  position: number;
  /** Set if the format cannot hold coordinates in any other system. */
  wgs84Only?: boolean;
  writer: Lazy<Writer>;
}

/** All that is known of a file format without loading its parser. Every format is listed in list.ts. */
export interface Format {
  /** A proper name, which is never translated. */
  label: string;
  /** The extensions that it reads, in lower case and without the dot. */
  extensions: readonly string[];
  /** Keyed by the extension of the main file. */
  companions?: Readonly<Record<string, Companions>>;
  /** Set if a dataset is a whole folder, whose name has the extension. `contains` is the extension of its tables. */
  folder?: { contains: string };
  /** Tells its files from those of another format that has the same extension. */
  recognises?(file: InputFile): boolean;
  reader: Lazy<Reader>;
  export?: Export;
}

/** In lower case and without the dot; empty if the name has none. */
export function extensionOf(name: string): string {
  return /\.([^./]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

/** The name without its folders or its extension. */
export function stemOf(name: string): string {
  return name.replace(/^.*\/|\.[^./]*$/g, '');
}

export function loadedLayer(table: Table): Layer {
  return { name: table.name, load: async () => table };
}
