import { ByteBuffer, Encoding } from 'flatbuffers';
import { ColumnType } from 'flatgeobuf/lib/mjs/flat-geobuf/column-type.js';
import { Feature } from 'flatgeobuf/lib/mjs/flat-geobuf/feature.js';
import { Geometry as FlatGeometry } from 'flatgeobuf/lib/mjs/flat-geobuf/geometry.js';
import { GeometryType } from 'flatgeobuf/lib/mjs/flat-geobuf/geometry-type.js';
import { Header } from 'flatgeobuf/lib/mjs/flat-geobuf/header.js';
import { type Geometry, GeometryBuilder, LINE, POINT, POLYGON } from '../../geometry/geometry';
import { checkTableSize } from '../../table/limits';
import type { Column, Crs } from '../../table/table';
import type { Gdal } from './engine';

export interface Features {
  rowCount: number;
  /** Names and text are undecoded: each character is one byte. */
  columns: Column[];
  geometry: Geometry;
  crs?: Crs;
}

/** The length of the signature that opens a FlatGeobuf file. */
const MAGIC_BYTES = 8;
const ROWS_PER_REPORT = 20_000;
/** The multiplier of the 32-bit FNV hash. */
const FNV_PRIME = 0x01000193;
/** Thirty bits, which V8 holds as a small integer without allocating. */
const HASH_MASK = 0x3fffffff;

type NumberReader = [bytes: number, read: (buffer: Buffer, at: number) => number];
const NUMBERS: Partial<Record<ColumnType, NumberReader>> = {
  [ColumnType.Byte]: [1, (buffer, at) => buffer.readInt8(at)],
  [ColumnType.UByte]: [1, (buffer, at) => buffer[at]],
  [ColumnType.Bool]: [1, (buffer, at) => buffer[at]],
  [ColumnType.Short]: [2, (buffer, at) => buffer.readInt16LE(at)],
  [ColumnType.Int]: [4, (buffer, at) => buffer.readInt32LE(at)],
  [ColumnType.Float]: [4, (buffer, at) => Number(buffer.readFloatLE(at).toPrecision(7))],
  [ColumnType.Double]: [8, (buffer, at) => buffer.readDoubleLE(at)],
};

interface ColumnReader {
  /** Gives the position after the value. */
  read(row: number, at: number): number;
  finish(name: string): Column;
}

function columnReader(type: ColumnType, buffer: Buffer, rowCount: number): ColumnReader {
  const number = NUMBERS[type];
  if (number) {
    const [size, readNumber] = number;
    const values = new Float64Array(rowCount).fill(NaN);
    return {
      read(row, at) {
        values[row] = readNumber(buffer, at);
        return at + size;
      },
      finish: (name) => ({ kind: 'number', name, values }),
    };
  }
  const codes = new Int32Array(rowCount);
  const values = [''];
  // Most cells repeat an earlier one. Finding that by a hash of its bytes saves making a string of each.
  const known = new Map<number, number>();
  return {
    read(row, at) {
      const start = type === ColumnType.Long ? at : at + 4;
      const end = type === ColumnType.Long ? at + 8 : start + buffer.readUInt32LE(at);
      if (type === ColumnType.Binary) return end;
      let hash = 0;
      for (let byte = start; byte < end; byte++) hash = (Math.imul(hash, FNV_PRIME) + buffer[byte]) & HASH_MASK;
      const code = known.get(hash) ?? 0;
      // A 64-bit id may not fit in a double, so it is kept as its digits.
      const digits = type === ColumnType.Long ? String(buffer.readBigInt64LE(at)) : undefined;
      if (digits ? digits === values[code] : bytesEqual(buffer, start, end, values[code])) codes[row] = code;
      else {
        codes[row] = values.length;
        values.push(digits ?? buffer.toString('latin1', start, end));
        known.set(hash, codes[row]);
      }
      return end;
    },
    finish: (name) => ({ kind: 'text', name, codes, values }),
  };
}

function bytesEqual(buffer: Buffer, start: number, end: number, text: string): boolean {
  if (text.length !== end - start) return false;
  for (let at = start; at < end; at++) if (buffer[at] !== text.charCodeAt(at - start)) return false;
  return true;
}

function kindOf(type: GeometryType): number {
  if (type === GeometryType.Point || type === GeometryType.MultiPoint) return POINT;
  if (type === GeometryType.LineString || type === GeometryType.MultiLineString) return LINE;
  return POLYGON;
}
function addShape(builder: GeometryBuilder, shape: FlatGeometry, declared: GeometryType): void {
  const type = shape.type() || declared;
  for (let part = 0; part < shape.partsLength(); part++)
    addShape(builder, shape.parts(part) as FlatGeometry, GeometryType.Polygon);
  const vertices = shape.xyLength() / 2;
  const kind = kindOf(type);
  for (let vertex = 0, part = 0; vertex < vertices; part++) {
    // A shape of one part lists no ends, and each point is a part of its own.
    let end = vertices;
    if (kind === POINT) end = vertex + 1;
    else if (part < shape.endsLength()) end = shape.ends(part) as number;
    for (; vertex < end; vertex++) builder.vertex(shape.xy(2 * vertex) as number, shape.xy(2 * vertex + 1) as number);
    builder.endPart(kind);
  }
}

/** The layer's coordinate system. A local grid counts as none, since it cannot be placed on the earth. */
function crsOf(header: Header): Crs | undefined {
  const system = header.crs();
  const wkt = system?.wkt();
  if (!system || !wkt || /^(ENGCRS|LOCAL_CS)|^\w+\["Undefined/i.test(wkt)) return undefined;
  return { name: system.code() ? `${system.org()}:${system.code()}` : (system.name() ?? 'unnamed'), definition: wkt };
}

/**
 * Reads a layer by way of FlatGeobuf, GDAL's quickest way out, straight into columns. The library's own readers
 * make an object of each row, and decode its text as UTF-8, which a Shapefile's may not be.
 */
export function readFeatures(
  gdal: Gdal,
  dataset: number,
  file: string,
  selection: string[],
  onProgress: (fraction: number) => void,
): Features {
  const flags = [
    '-f',
    'FlatGeobuf',
    '-lco',
    'SPATIAL_INDEX=NO',
    ...(selection[0] === '-nlt' ? [] : ['-nlt', 'CONVERT_TO_LINEAR', '-nlt', 'GEOMETRY', '-dim', 'XY']),
    '-splitlistfields',
    '-maxsubfields',
    '1',
    ...selection,
  ];
  const [{ bytes }] = gdal.translate(dataset, 'layer.fgb', flags);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const flat = new ByteBuffer(bytes);
  flat.setPosition(MAGIC_BYTES);
  const header = Header.getSizePrefixedRootAsHeader(flat);
  const rowCount = Number(header.featuresCount());
  checkTableSize(file, rowCount, header.columnsLength());
  const fields = Array.from(
    { length: header.columnsLength() },
    (_, at) => header.columns(at) as NonNullable<ReturnType<Header['columns']>>,
  );
  const readers = fields.map((field) => columnReader(field.type(), buffer, rowCount));
  const builder = new GeometryBuilder();
  const feature = new Feature();
  const reused = new FlatGeometry();
  let start = MAGIC_BYTES + 4 + buffer.readUInt32LE(MAGIC_BYTES);
  for (let row = 0; row < rowCount; row++, start += 4 + buffer.readUInt32LE(start)) {
    if (row % ROWS_PER_REPORT === 0) onProgress(row / rowCount);
    flat.setPosition(start);
    Feature.getSizePrefixedRootAsFeature(flat, feature);
    const shape = feature.geometry(reused);
    if (shape) addShape(builder, shape, header.geometryType());
    builder.endShape();
    const properties = feature.propertiesArray();
    if (!properties) continue;
    // Each value follows its column's number.
    let at = properties.byteOffset - bytes.byteOffset;
    const end = at + properties.length;
    while (at < end) at = readers[buffer.readUInt16LE(at)].read(row, at + 2);
  }
  const names = fields.map((field) => Buffer.from(field.name(Encoding.UTF8_BYTES) as Uint8Array).toString('latin1'));
  return {
    rowCount,
    columns: readers.map((reader, at) => reader.finish(names[at])),
    geometry: builder.finish(false),
    crs: crsOf(header),
  };
}
