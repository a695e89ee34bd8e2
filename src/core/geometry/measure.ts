import { median, systematicSample, tabulate } from '../numeric/arrays';
import { eachSegment, firstVertex, type Geometry, NO_SHAPE } from './geometry';

const RADIAN = Math.PI / 180;
// The WGS84 ellipsoid: its semi-major axis in metres, and its first eccentricity squared.
const WGS84_RADIUS = 6378137;
const WGS84_ECCENTRICITY_SQUARED = 0.00669437999014;

// A local plane's origin is the median of this many vertices, rounded to a quarter of a degree. Chosen by judgement.
const SAMPLED_VERTICES = 1000;
const ORIGIN_STEPS_PER_DEGREE = 4;
/** Metres in a degree of longitude and of latitude, from the ellipsoid's radii of curvature. */
export function metresPerDegree(latitude: number): [number, number] {
  const cosine = Math.cos(latitude * RADIAN);
  // Geodesy's W is the square root of 1 - e² sin²(latitude).
  const wSquared = 1 - WGS84_ECCENTRICITY_SQUARED * (1 - cosine * cosine);
  const primeVertical = (WGS84_RADIUS * RADIAN) / Math.sqrt(wSquared);
  return [primeVertical * cosine, (primeVertical * (1 - WGS84_ECCENTRICITY_SQUARED)) / wSquared];
}

function segmentLength({ x, y, geographic }: Geometry, at: number): number {
  let east = x[at + 1] - x[at];
  let north = y[at + 1] - y[at];
  if (geographic) {
    const scale = metresPerDegree((y[at] + y[at + 1]) / 2);
    east = (east - 360 * Math.round(east / 360)) * scale[0];
    north *= scale[1];
  }
  return Math.sqrt(east * east + north * north);
}

/** The length of each shape in plan: true metres for geographic shapes, and plane units otherwise. */
export function shapeLengths(geometry: Geometry): Float64Array {
  return tabulate(Float64Array, geometry.kinds.length, (shape) => {
    let length = 0;
    eachSegment(geometry, shape, (at) => {
      length += segmentLength(geometry, at);
    });
    return length;
  });
}

export interface Points {
  x: Float64Array;
  y: Float64Array;
}

/** The point halfway along each shape; NaN where there is none. */
export function midpoints(geometry: Geometry): Points {
  const lengths = shapeLengths(geometry);
  const x = new Float64Array(lengths.length).fill(NaN);
  const y = x.slice();
  for (let shape = 0; shape < lengths.length; shape++) {
    if (geometry.kinds[shape] === NO_SHAPE) continue;
    x[shape] = geometry.x[firstVertex(geometry, shape)];
    y[shape] = geometry.y[firstVertex(geometry, shape)];
    let left = lengths[shape] / 2;
    eachSegment(geometry, shape, (at) => {
      if (left <= 0) return;
      const length = segmentLength(geometry, at);
      const share = Math.min(1, left / length);
      x[shape] = geometry.x[at] + share * (geometry.x[at + 1] - geometry.x[at]);
      y[shape] = geometry.y[at] + share * (geometry.y[at + 1] - geometry.y[at]);
      left -= length;
    });
  }
  return { x, y };
}

/** Gives an equirectangular projection to metres that is true near the geometry, for distances within a town. */
export function localPlane(
  geometry: Geometry,
): <Located extends Points>(points: Located) => Located & Pick<Geometry, 'geographic'> {
  if (!geometry.geographic) return (points) => ({ ...points, geographic: false });
  // The origin is rounded, so that the same network saved with more or fewer decimals gets the same plane.
  const originOf = (axis: Float64Array) =>
    Math.round(median(systematicSample(axis, SAMPLED_VERTICES)) * ORIGIN_STEPS_PER_DEGREE) / ORIGIN_STEPS_PER_DEGREE;
  const longitude = originOf(geometry.x);
  const latitude = originOf(geometry.y);
  const [east, north] = metresPerDegree(latitude);
  return (points) => ({
    ...points,
    geographic: false,
    x: points.x.map((value) => (value - longitude) * east),
    y: points.y.map((value) => (value - latitude) * north),
  });
}
