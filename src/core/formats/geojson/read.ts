import type { Feature, GeoJSON } from 'geojson';
import { InputError } from '../../errors';
import { addGeoJson } from '../../geometry/geojson';
import { GeometryBuilder } from '../../geometry/geometry';
import { checkTableSize } from '../../table/limits';
import { looksGeographic } from '../../table/location';
import { columnOf, crsFrom, distinctNames, type Table, tableOf, WGS84 } from '../../table/table';
import { tidy } from '../../table/text';
import { msg } from '../../wording/message';
import { decodeText } from '../decode';
import { loadedLayer, type Reader, stemOf } from '../format';
import { syntaxProblem } from '../json-file';

/** The 2008 specification's members, which RFC 7946 dropped and GIS programs still write. */
interface Legacy {
  name?: string;
  crs?: { properties?: { name?: string; code?: number } };
}

function featuresOf(json: GeoJSON, file: string): Feature[] {
  if (json.type === 'FeatureCollection') return json.features;
  if (json.type === 'Feature') return [json];
  if ('coordinates' in json || 'geometries' in json) return [{ type: 'Feature', geometry: json, properties: {} }];
  throw new InputError(msg`${file} is not valid GeoJSON (${msg`it holds no features`}). Export it again.`);
}

export function featureTable(name: string, file: string, features: Feature[]): Table {
  const builder = new GeometryBuilder();
  const names = new Set<string>();
  for (const { geometry, properties } of features) {
    addGeoJson(builder, geometry);
    for (const property in properties) names.add(property);
  }
  checkTableSize(file, features.length, names.size);
  const cells = [...names].map((property) =>
    features.map(({ properties }) => (properties && Object.hasOwn(properties, property) ? properties[property] : null)),
  );
  const headers = [...names].map(tidy);
  if (!names.has('id') && features.some(({ id }) => id !== undefined)) {
    headers.push('id');
    cells.push(features.map(({ id }) => id));
  }
  return tableOf(
    name,
    file,
    features.length,
    distinctNames(headers).map((header, at) => columnOf(header, cells[at])),
    builder.finish(false),
  );
}

export const readGeoJson: Reader = ({ file }, { encoding }) => {
  const text = decodeText(file, encoding);
  let json: GeoJSON & Legacy;
  let table: Table;
  try {
    json = JSON.parse(text);
    table = featureTable(
      typeof json.name === 'string' ? json.name : stemOf(file.name),
      file.name,
      featuresOf(json, file.name),
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof SyntaxError)
      throw new InputError(msg`${file.name} is not ${msg`a GeoJSON file`}. ${syntaxProblem(text, error)}`);
    throw new InputError(msg`${file.name} is not valid GeoJSON (${(error as Error).message}). Export it again.`);
  }
  const stated = String(json.crs?.properties?.name ?? json.crs?.properties?.code ?? '4326');
  const code = /^(?:.*EPSG\D.*?)?(\d+)$/i.exec(stated)?.[1];
  // WGS84 is the default, so a file in a local grid that names no system also arrives here.
  if (code === '4326' || /CRS:?84$/i.test(stated))
    table.crs = table.geometry && looksGeographic(table.geometry, true) ? WGS84 : undefined;
  else table.crs = crsFrom(code ?? stated);
  return [loadedLayer(table)];
};
