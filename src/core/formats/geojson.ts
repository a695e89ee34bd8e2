import type { Feature, GeoJSON } from 'geojson';
import { InputError } from '../errors';
import { addGeoJson, toGeoJson } from '../geometry/geojson';
import { GeometryBuilder } from '../geometry/geometry';
import { checkTableSize } from '../table/limits';
import { looksGeographic } from '../table/location';
import { columnOf, crsFrom, distinctNames, type Table, tableOf, WGS84 } from '../table/table';
import { tidy } from '../table/text';
import { msg } from '../wording/message';
import { decodeText } from './decode';
import { loadedLayer, type Reader, stemOf, type Writer } from './format';
import { attributesOf } from './typed-cells';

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

export const readGeoJson: Reader = (file, _companions, { encoding }) => {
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
    throw error instanceof InputError
      ? error
      : new InputError(msg`${file.name} is not valid GeoJSON (${(error as Error).message}). Export it again.`);
  }
  const stated = String(json.crs?.properties?.name ?? json.crs?.properties?.code ?? '4326');
  const code = /^(?:.*EPSG\D.*?)?(\d+)$/i.exec(stated)?.[1];
  if (code === '4326' || /CRS:?84$/i.test(stated))
    table.crs = table.geometry && looksGeographic(table.geometry, true) ? WGS84 : undefined;
  else table.crs = crsFrom(code ?? stated);
  return [loadedLayer(table)];
};

export const writeGeoJson: Writer = (table) => {
  const { geometry, crs } = table;
  const attributes = attributesOf(table);
  const features = Array.from({ length: table.rowCount }, (_, row) =>
    JSON.stringify({
      type: 'Feature',
      properties: Object.fromEntries(attributes.map(({ name, at }) => [name, at(row)])),
      geometry: geometry ? toGeoJson(geometry, row) : null,
    }),
  );
  const named =
    geometry &&
    !geometry.geographic &&
    crs &&
    (/^EPSG:/.test(crs.name) ? crs.name.replace('EPSG:', 'urn:ogc:def:crs:EPSG::') : crs.definition);
  const head = JSON.stringify({
    type: 'FeatureCollection',
    name: table.name,
    crs: named ? { type: 'name', properties: { name: named } } : undefined,
  });
  return new TextEncoder().encode(`${head.slice(0, -1)},"features":[\n${features.join(',\n')}\n]}\n`);
};
