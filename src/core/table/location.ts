import { wktToGeoJSON } from 'betterknown';
import type { Geometry as GeoJsonGeometry } from 'geojson';
import { addGeoJson } from '../geometry/geojson';
import { type Geometry, GeometryBuilder, takeShapes } from '../geometry/geometry';
import { median, systematicSample } from '../numeric/arrays';
import type { Message } from '../wording/message';
import { counted, msg, quoted } from '../wording/message';
import { nameScore, type RoleNames } from './header-names';
import type { Mapping } from './mapping';
import { GEOJSON_CELL } from './profile';
import { TableReader } from './reader';
import { assignRoles, type RoleSpec } from './roles';
import { asText, type Column, crsFrom, type Table, WGS84 } from './table';
import { isMissing, squashed } from './text';
import { anyWordOf, wordsFor } from './vocabulary';

const LENGTH_NAMES: RoleNames = { headers: ['length'] };
const LONGITUDE_NAMES: RoleNames = { headers: ['lon', 'end_point'] };
const saysLongitude = anyWordOf('longitude');

function saysLatitude(header: string): boolean {
  return wordsFor('latitude').some((word) => squashed(header).includes(squashed(word)));
}

/** The Spanish "longitud" is also a length. It is a longitude only beside a latitude that has no other partner. */
export function couldBeLongitude({ name }: Column, { columns }: Table): boolean {
  if (nameScore(name, LONGITUDE_NAMES) === 0) return false;
  if (nameScore(name, LENGTH_NAMES) === 0) return true;
  const headers = columns.map((column) => column.name);
  const isLatitude = (header: string) => saysLatitude(header) && nameScore(header, LOCATION_ROLES.lat) > 0;
  return headers.some(isLatitude) && !headers.some(saysLongitude);
}

export const LOCATION_ROLES = {
  wkt: { label: msg`Shape (WKT)`, content: 'geometry', headers: ['wkt'], locates: true },
  lon: {
    label: msg`Longitude or X`,
    content: 'number',
    ...LONGITUDE_NAMES,
    locates: true,
    plausible: (column, { table }): boolean => couldBeLongitude(column, table),
  },
  lat: { label: msg`Latitude or Y`, content: 'number', headers: ['lat', 'end_point'], locates: true },
} satisfies Record<string, RoleSpec>;

/** No network is this many degrees across, so coordinates that are must be a local grid. Chosen by judgement. */
const WIDEST_DEGREES = 30;
/** How many vertices are sampled to judge that. */
const SAMPLED_VERTICES = 500;

function readWkt(column: Column, notes: Message[]): { geometry: Geometry; srid?: string } {
  const { codes, values } = asText(column);
  const builder = new GeometryBuilder();
  const unread: string[] = [];
  let srid: string | undefined;
  for (const value of values) {
    const [, code, text] = /^(?:SRID=(\d+);)?(.*)$/s.exec(value.replaceAll('\u00a0', ' ').trim().toUpperCase()) ?? [];
    let shape: GeoJsonGeometry | null = null;
    srid ??= code;
    try {
      if (GEOJSON_CELL.test(value)) shape = JSON.parse(value);
      else if (!isMissing(text)) shape = wktToGeoJSON(text);
    } catch {
      unread.push(value);
    }
    addGeoJson(builder, shape);
  }
  if (unread.length > 0)
    notes.push(
      msg`${counted(unread.length, 'shape')} in ${column.name} could not be read, such as ${quoted(unread, 1)}.`,
    );
  return { geometry: takeShapes(builder.finish(false), codes), srid };
}

function readPoints(reader: TableReader, lon: Column, lat: Column): Geometry {
  const x = reader.numbers(lon).values;
  const y = reader.numbers(lat).values;
  const builder = new GeometryBuilder();
  for (let row = 0; row < x.length; row++) builder.point(x[row], y[row]);
  return builder.finish(false);
}

/**
 * Whether coordinates could be longitude and latitude. Medians decide, so that a few typing errors do not. Unless
 * they are `named` as degrees, by their header or their format, they must also lie close together.
 */
export function looksGeographic({ x, y }: Geometry, named: boolean): boolean {
  const couldBeDegrees = (axis: Float64Array, limit: number) => {
    const sample = systematicSample(axis, SAMPLED_VERTICES);
    const middle = median(sample);
    // Evenly spread values have a median absolute deviation of a quarter of their range.
    const width = 4 * median(sample.map((value) => Math.abs(value - middle)));
    return Math.abs(middle) <= limit && (named || width < WIDEST_DEGREES);
  };
  return couldBeDegrees(x, 180) && couldBeDegrees(y, 90);
}

export function swapAxes(geometry: Geometry): Geometry {
  return { ...geometry, x: geometry.y, y: geometry.x };
}

/** Gives a table that has no shapes of its own those of its WKT or coordinate columns, as yet unprojected. */
export function withLocation(loaded: Table, mapping: Mapping): Table {
  const table = { ...loaded, inWgs84: undefined };
  const { wkt, lon, lat } = assignRoles(table, LOCATION_ROLES, mapping.roles);
  const chosen = Object.keys(LOCATION_ROLES).some((role) => mapping.roles?.[role]);
  if (table.geometry?.x.length && !chosen) return { ...loaded, ownShapes: true };
  const notes = [...table.notes];
  if (wkt) {
    const { geometry, srid } = readWkt(wkt, notes);
    const stated = srid ? crsFrom(srid) : undefined;
    return { ...table, notes, geometry, crs: stated ?? (looksGeographic(geometry, false) ? WGS84 : undefined) };
  }
  if (!lon || !lat) return loaded;
  const reader = new TableReader(table, mapping);
  let geometry = readPoints(reader, lon, lat);
  const named = saysLatitude(lat.name);
  if (!looksGeographic(geometry, named) && looksGeographic(swapAxes(geometry), false)) {
    geometry = swapAxes(geometry);
    notes.push(msg`${lat.name} is past 90 degrees, so it is read as the longitude, and ${lon.name} as the latitude.`);
  }
  notes.push(...reader.findings.map(({ text, rows }) => msg`${text} (${counted(rows.length, 'row')}).`));
  return {
    ...table,
    notes,
    questions: reader.questions,
    geometry,
    crs: looksGeographic(geometry, named) ? WGS84 : undefined,
  };
}
