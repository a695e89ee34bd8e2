import { geoJSONToWkt } from 'betterknown';
import { toGeoJson } from '../geometry/geojson';
import type { Geometry } from '../geometry/geometry';
import { indices } from '../numeric/arrays';
import { columnType } from '../table/profile';
import { type Column, type Table, WGS84 } from '../table/table';

/** The shapes as well-known text. */
export function wktColumn(geometry: Geometry): Column {
  const values = Array.from(geometry.kinds, (_, row) => {
    const shape = toGeoJson(geometry, row);
    return shape ? geoJSONToWkt(shape) : '';
  });
  return { kind: 'text', name: 'wkt', codes: indices(values.length), values };
}

/** For formats without shapes of their own: adds them as WKT, unless the table came with such a column in the wanted system. */
export function columnsWithWkt({ columns, geometry, crs }: Table): Column[] {
  if (!geometry) return columns;
  const reprojected = geometry.geographic && crs && crs.name !== WGS84.name;
  if (!reprojected && columns.some((column) => columnType(column) === 'geometry')) return columns;
  const attributes = columns.filter(
    (column) => column.name.toLowerCase() !== 'wkt' && columnType(column) !== 'geometry',
  );
  return [...attributes, wktColumn(geometry)];
}
