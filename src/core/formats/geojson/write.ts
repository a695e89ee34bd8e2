import { toGeoJson } from '../../geometry/geojson';
import type { Table } from '../../table/table';
import type { Writer } from '../format';
import { attributesOf } from '../typed-cells';

/** The `crs` member of the 2008 specification, which tells a GIS that the coordinates are not in WGS84. */
function crsMember({ geometry, crs }: Table): object | undefined {
  if (!geometry || geometry.geographic || !crs) return undefined;
  const name = crs.name.startsWith('EPSG:') ? crs.name.replace('EPSG:', 'urn:ogc:def:crs:EPSG::') : crs.definition;
  return name ? { type: 'name', properties: { name } } : undefined;
}

export const writeGeoJson: Writer = (table) => {
  const { geometry } = table;
  const attributes = attributesOf(table);
  const features = Array.from({ length: table.rowCount }, (_, row) =>
    JSON.stringify({
      type: 'Feature',
      properties: Object.fromEntries(attributes.map(({ name, at }) => [name, at(row)])),
      geometry: geometry ? toGeoJson(geometry, row) : null,
    }),
  );
  const head = JSON.stringify({ type: 'FeatureCollection', name: table.name, crs: crsMember(table) });
  // The features go inside the head's closing brace, one to a line.
  return new TextEncoder().encode(`${head.slice(0, -1)},"features":[\n${features.join(',\n')}\n]}\n`);
};
