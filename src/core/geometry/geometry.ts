import { type Grouping, indices } from '../numeric/arrays';

export const NO_SHAPE = 0;
export const POINT = 1;
export const LINE = 2;
export const POLYGON = 3;

/** A column of shapes. A shape has parts (points, lines or rings), and a part has vertices. */
export interface Geometry {
  /** True if x and y are WGS84 longitude and latitude, and false if they are plane coordinates. */
  geographic: boolean;
  kinds: Uint8Array;
  /** Shape s has parts `shapeStarts[s]` up to `shapeStarts[s + 1]`. */
  shapeStarts: Int32Array;
  /** Part p has vertices `partStarts[p]` up to `partStarts[p + 1]`. */
  partStarts: Int32Array;
  x: Float64Array;
  y: Float64Array;
}

/** West, south, east, north. */
export type Bounds = [number, number, number, number];

/** Builds a column of shapes: add a part's vertices, end the part, and end the shape after its last part. */
export class GeometryBuilder {
  private readonly kinds: number[] = [];
  private readonly shapeStarts = [0];
  private readonly partStarts = [0];
  private readonly x: number[] = [];
  private readonly y: number[] = [];
  private kind = NO_SHAPE;

  vertex(x: number, y: number): void {
    if (!Number.isFinite(x) || !Number.isFinite(y)) return;
    this.x.push(x);
    this.y.push(y);
  }

  /** In a mixed collection, lines and rings displace points: a label's anchor is not part of a pipe. */
  endPart(kind: number): void {
    const { partStarts, x, y } = this;
    const first = partStarts[partStarts.length - 1];
    if (x.length === first) return;
    // Exports write 0,0 for "not known".
    if (kind === POINT && (this.kind > POINT || (x[first] === 0 && y[first] === 0))) {
      x.length = first;
      y.length = first;
      return;
    }
    if (kind > POINT && this.kind === POINT) {
      // Drop the points that this shape has so far.
      partStarts.length = this.shapeStarts[this.kinds.length] + 1;
      const start = partStarts[partStarts.length - 1];
      for (const axis of [x, y]) axis.splice(start, first - start);
    }
    this.kind = Math.max(this.kind, kind);
    partStarts.push(x.length);
  }

  endShape(): void {
    this.kinds.push(this.kind);
    this.shapeStarts.push(this.partStarts.length - 1);
    this.kind = NO_SHAPE;
  }

  /** Adds a whole shape. */
  point(x: number, y: number): void {
    this.vertex(x, y);
    this.endPart(POINT);
    this.endShape();
  }

  copyParts(from: Geometry, shape: number): void {
    for (let part = from.shapeStarts[shape]; part < from.shapeStarts[shape + 1]; part++) {
      for (let at = from.partStarts[part]; at < from.partStarts[part + 1]; at++) this.vertex(from.x[at], from.y[at]);
      this.endPart(from.kinds[shape]);
    }
  }

  finish(geographic: boolean): Geometry {
    return {
      geographic,
      kinds: new Uint8Array(this.kinds),
      shapeStarts: new Int32Array(this.shapeStarts),
      partStarts: new Int32Array(this.partStarts),
      x: new Float64Array(this.x),
      y: new Float64Array(this.y),
    };
  }
}

/** One shape for each group, made of its members' parts. */
export function mergeShapes(geometry: Geometry, { starts, members }: Grouping): Geometry {
  const { shapeStarts, partStarts } = geometry;
  let parts = 0;
  let vertices = 0;
  for (const shape of members) {
    parts += shapeStarts[shape + 1] - shapeStarts[shape];
    vertices += firstVertex(geometry, shape + 1) - firstVertex(geometry, shape);
  }
  const merged: Geometry = {
    geographic: geometry.geographic,
    kinds: new Uint8Array(starts.length - 1),
    shapeStarts: new Int32Array(starts.length),
    partStarts: new Int32Array(parts + 1),
    x: new Float64Array(vertices),
    y: new Float64Array(vertices),
  };
  parts = 0;
  vertices = 0;
  for (let group = 0; group + 1 < starts.length; group++) {
    for (let member = starts[group]; member < starts[group + 1]; member++) {
      const shape = members[member];
      merged.kinds[group] = Math.max(merged.kinds[group], geometry.kinds[shape]);
      for (let part = shapeStarts[shape]; part < shapeStarts[shape + 1]; part++) {
        for (let at = partStarts[part]; at < partStarts[part + 1]; at++, vertices++) {
          merged.x[vertices] = geometry.x[at];
          merged.y[vertices] = geometry.y[at];
        }
        parts++;
        merged.partStarts[parts] = vertices;
      }
    }
    merged.shapeStarts[group + 1] = parts;
  }
  return merged;
}

export function takeShapes(geometry: Geometry, shapes: Int32Array): Geometry {
  return mergeShapes(geometry, { starts: indices(shapes.length + 1), members: shapes });
}

export function firstVertex({ shapeStarts, partStarts }: Geometry, shape: number): number {
  return partStarts[shapeStarts[shape]];
}

/** The bounds of the shapes from `first` up to `end`, or null if they have no vertices. */
export function boundsOf(geometry: Geometry, first = 0, end = geometry.kinds.length): Bounds | null {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = firstVertex(geometry, first), last = firstVertex(geometry, end); at < last; at++) {
    bounds[0] = Math.min(bounds[0], geometry.x[at]);
    bounds[1] = Math.min(bounds[1], geometry.y[at]);
    bounds[2] = Math.max(bounds[2], geometry.x[at]);
    bounds[3] = Math.max(bounds[3], geometry.y[at]);
  }
  return bounds[0] <= bounds[2] ? bounds : null;
}

/** The kind that most shapes have. */
export function mainKind(geometry: Geometry | undefined): number {
  const counts = [0, 0, 0, 0];
  for (const kind of geometry?.kinds ?? []) if (kind !== NO_SHAPE) counts[kind]++;
  return counts.indexOf(Math.max(...counts));
}

/** Calls back with the index of each segment's first vertex. */
export function eachSegment(
  { shapeStarts, partStarts }: Geometry,
  shape: number,
  visit: (vertex: number) => void,
): void {
  for (let part = shapeStarts[shape]; part < shapeStarts[shape + 1]; part++) {
    for (let at = partStarts[part]; at + 1 < partStarts[part + 1]; at++) visit(at);
  }
}
