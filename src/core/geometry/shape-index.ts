import Flatbush from 'flatbush';
import { indicesWhere } from '../numeric/arrays';
import { type Bounds, boundsOf, eachSegment, firstVertex, type Geometry, NO_SHAPE } from './geometry';

export interface Nearby {
  shape: number;
  distance: number;
}

/** Finds shapes by place, in the geometry's own units. */
export class ShapeIndex {
  private readonly shapes: Int32Array;
  private readonly bounds: Bounds | null;
  private tree?: Flatbush;

  constructor(readonly geometry: Geometry) {
    this.shapes = indicesWhere(geometry.kinds.length, (shape) => geometry.kinds[shape] !== NO_SHAPE);
    this.bounds = boundsOf(geometry);
  }

  /** The shapes whose bounds meet these. The R-tree is built on first use, and a search that covers everything skips it. */
  within([west, south, east, north]: Bounds): number[] {
    const { bounds, shapes } = this;
    if (!bounds) return [];
    if (west <= bounds[0] && south <= bounds[1] && east >= bounds[2] && north >= bounds[3]) return Array.from(shapes);
    if (!this.tree) {
      this.tree = new Flatbush(shapes.length);
      for (const shape of shapes) this.tree.add(...(boundsOf(this.geometry, shape, shape + 1) as Bounds));
      this.tree.finish();
    }
    return this.tree.search(west, south, east, north).map((item) => shapes[item]);
  }

  /** The shapes within `radius` of a point, nearest first. */
  near(x: number, y: number, radius: number): Nearby[] {
    return this.within([x - radius, y - radius, x + radius, y + radius])
      .map((shape) => ({ shape, distance: this.distance(shape, x, y) }))
      .filter(({ distance }) => distance <= radius)
      .sort((a, b) => a.distance - b.distance || a.shape - b.shape);
  }

  /** The first polygon that holds the point, by the even-odd rule; -1 if none does. */
  containing(pointX: number, pointY: number): number {
    const { x, y } = this.geometry;
    const holders = this.within([pointX, pointY, pointX, pointY]).filter((shape) => {
      let inside = false;
      eachSegment(this.geometry, shape, (at) => {
        const startsAbove = y[at] > pointY;
        const endsAbove = y[at + 1] > pointY;
        if (startsAbove === endsAbove) return;
        if (pointX < x[at] + ((pointY - y[at]) * (x[at + 1] - x[at])) / (y[at + 1] - y[at])) inside = !inside;
      });
      return inside;
    });
    return holders.length > 0 ? Math.min(...holders) : -1;
  }

  private distance(shape: number, pointX: number, pointY: number): number {
    const { x, y } = this.geometry;
    const first = firstVertex(this.geometry, shape);
    let least = (x[first] - pointX) ** 2 + (y[first] - pointY) ** 2;
    eachSegment(this.geometry, shape, (at) => {
      const alongX = x[at + 1] - x[at];
      const alongY = y[at + 1] - y[at];
      const projection = ((pointX - x[at]) * alongX + (pointY - y[at]) * alongY) / (alongX * alongX + alongY * alongY);
      const share = Math.min(1, Math.max(0, projection || 0));
      least = Math.min(least, (x[at] + share * alongX - pointX) ** 2 + (y[at] + share * alongY - pointY) ** 2);
    });
    return Math.sqrt(least);
  }
}
