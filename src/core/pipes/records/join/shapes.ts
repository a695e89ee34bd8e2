import { placeTable } from '../../../formats/place';
import { type Geometry, GeometryBuilder, LINE, mainKind, NO_SHAPE } from '../../../geometry/geometry';
import { withEndPoints } from '../../../table/end-points';
import type { Mapping } from '../../../table/mapping';
import type { Table } from '../../../table/table';

/** Draws a joined table that has no lines of its own from its end points, if it has them. `crs` is the user's choice. */
export async function placeJoined(table: Table, mapping: Mapping, crs?: string): Promise<Table> {
  const sketched = mainKind(table.geometry) === LINE ? undefined : withEndPoints(table, mapping);
  return sketched ? placeTable(sketched, {}, crs) : table;
}

export function hasShape(geometry: Geometry | undefined, row: number): boolean {
  return geometry !== undefined && geometry.kinds[row] !== NO_SHAPE;
}

/** A shape for each entry of `rows`: its own if it has one, or else those of its rows in `other`. */
export function fillShapes(own: Geometry | undefined, other: Geometry, rows: number[][]): Geometry {
  const builder = new GeometryBuilder();
  for (const [at, otherRows] of rows.entries()) {
    if (own && hasShape(own, at)) builder.copyParts(own, at);
    else for (const row of otherRows) builder.copyParts(other, row);
    builder.endShape();
  }
  return builder.finish(other.geographic);
}
