import { zipSync } from 'fflate';
import { InputError } from '../../errors';
import { mainKind } from '../../geometry/geometry';
import { columnType } from '../../table/profile';
import { distinctNames, type Table, WGS84 } from '../../table/table';
import { msg } from '../../wording/message';
import { csvText, wktColumn } from '../csv';
import type { InputFile, Writer } from '../format';
import { typedColumn } from '../typed-cells';
import { GdalError, loadGdal } from './engine';

const SHAPE = 'mainstay_shape';
const SHAPE_TYPES = ['GEOMETRY', 'MULTIPOINT', 'MULTILINESTRING', 'MULTIPOLYGON'];
const DBF_TEXT_BYTES = 254;

/** Goes by way of CSV, which GDAL reads far faster than GeoJSON, with a .csvt file to give the types. */
async function convert(table: Table, name: string, flags: string[]): Promise<InputFile[]> {
  const { geometry, rowCount, crs } = table;
  const attributes = table.columns.filter((column) => columnType(column) !== 'geometry');
  const types = attributes.map((column) => {
    const { at } = typedColumn(column);
    let [type, longest] = ['Integer', 1];
    for (let row = 0; row < rowCount; row++) {
      const value = at(row);
      if (typeof value === 'string') [type, longest] = ['String', Math.max(longest, Buffer.byteLength(value))];
      else if (value !== null && !Number.isSafeInteger(value)) type = 'Real';
      else if (type === 'Integer' && Math.abs(value ?? 0) > 999_999_999) type = 'Integer64';
    }
    return type === 'String' && longest <= DBF_TEXT_BYTES ? `String(${longest})` : type;
  });
  const columns = [...attributes, ...(geometry ? [{ ...wktColumn(geometry), name: SHAPE }] : [])];
  const encoder = new TextEncoder();
  const files = [
    { name: 'rows.csv', bytes: encoder.encode(csvText(columns, rowCount, false)) },
    { name: 'rows.csvt', bytes: encoder.encode([...types, ...(geometry ? ['String'] : [])].join(',')) },
  ];
  const system = geometry?.geographic ? WGS84 : geometry && crs;
  const points = geometry && geometry.partStarts.length - 1 <= rowCount && geometry.x.length <= rowCount;
  const shapes = geometry
    ? ['-nlt', points ? 'POINT' : SHAPE_TYPES[mainKind(geometry)], ...(system ? ['-a_srs', system.definition] : [])]
    : [];
  const options = [
    'HEADERS=YES',
    'SEPARATOR=COMMA',
    'EMPTY_STRING_AS_NULL=YES',
    'MAX_LINE_SIZE=-1',
    `GEOM_POSSIBLE_NAMES=${SHAPE}`,
    'KEEP_GEOM_COLUMNS=NO',
  ];
  const gdal = await loadGdal();
  try {
    return gdal.withFolder(files, (folder) =>
      gdal.withDataset(`${folder}/rows.csv`, 'CSV', options, (dataset) =>
        gdal.translate(dataset, name, [...flags, ...shapes]),
      ),
    );
  } catch (error) {
    throw error instanceof GdalError
      ? new InputError(msg`This table cannot be written in that format (${error.message}). Try GeoPackage or GeoJSON.`)
      : error;
  }
}

export const writeGeoPackage: Writer = async (table) => {
  // The source may have columns of its own called "fid" or "geom".
  const [fid, shape] = distinctNames([...table.columns.map(({ name }) => name), 'fid', 'geom']).slice(-2);
  const [{ bytes }] = await convert(table, 'layer.gpkg', [
    '-f',
    'GPKG',
    '-nln',
    table.name,
    '-lco',
    `FID=${fid}`,
    '-lco',
    `GEOMETRY_NAME=${shape}`,
    '-gt',
    'unlimited',
  ]);
  return bytes;
};

export const writeShapefile: Writer = async (table) => {
  const files = await convert(table, `${table.name}.shp`, [
    '-f',
    'ESRI Shapefile',
    '-lco',
    'ENCODING=UTF-8',
    '-lco',
    'DBF_DATE_LAST_UPDATE=2000-01-01',
  ]);
  return zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), {
    level: 1,
    mtime: '2000-01-01T12:00:00',
  });
};
