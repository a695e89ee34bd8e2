// The town's district metered areas. Every number here was chosen by judgement, for the look of the map.
import type { Random } from '../numeric/random';
import { distance, nearerPart, type Point, type Street } from './streets';

export interface TownDma {
  name: string;
  centre: Point;
  outline: Point[];
}

const COUNT = { streetsEach: 170, least: 3, most: 60 };
/** Metres between the outermost streets and the town's boundary. */
const MARGIN = 80;
const BOUNDARY_SIDES = 24;
/** Radians, rounded. Turning by it spreads the points of a spiral evenly, as in a sunflower. */
const GOLDEN_ANGLE = 2.4;

/** A convex polygon around the points: a square of half-width `reach`, trimmed from each direction in turn. */
function boundaryOf(points: Point[], reach: number): Point[] {
  let polygon: Point[] = [
    [-reach, -reach],
    [reach, -reach],
    [reach, reach],
    [-reach, reach],
  ];
  for (let side = 0; side < BOUNDARY_SIDES; side++) {
    const angle = (2 * Math.PI * side) / BOUNDARY_SIDES;
    const east = Math.cos(angle);
    const north = Math.sin(angle);
    const edge = points.reduce((most, point) => Math.max(most, point[0] * east + point[1] * north), 0) + MARGIN;
    // The edge lies midway between the centre and its mirror image.
    polygon = nearerPart(polygon, [0, 0], [2 * edge * east, 2 * edge * north]);
  }
  return polygon;
}

/** The Voronoi cells of centres that are spread over the town. */
export function layDmas(streets: Street[], random: Random): TownDma[] {
  const points = streets.map(({ path }) => path[1]);
  const reach = points.reduce((most, point) => Math.max(most, distance(point, [0, 0])), 0) + MARGIN;
  const count = Math.min(COUNT.most, Math.max(COUNT.least, Math.round(streets.length / COUNT.streetsEach)));
  const centres = Array.from({ length: count }, (_, at): Point => {
    const radius = 0.72 * reach * Math.sqrt((at + 0.4) / count);
    const angle = at * GOLDEN_ANGLE + random.next() / 3;
    // The town is wider than it is tall.
    return [radius * Math.cos(angle), 0.8 * radius * Math.sin(angle)];
  });
  const boundary = boundaryOf(points, reach);
  return centres.map((centre, at) => ({
    name: `DMA ${String(at + 1).padStart(2, '0')}`,
    centre,
    outline: centres
      .filter((other) => other !== centre)
      .reduce((cell, other) => nearerPart(cell, centre, other), boundary),
  }));
}

export function nearestDma(dmas: TownDma[], point: Point): TownDma {
  const distances = dmas.map(({ centre }) => distance(centre, point));
  return dmas[distances.indexOf(Math.min(...distances))];
}
