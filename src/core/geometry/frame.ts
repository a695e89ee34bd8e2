import { quantiles } from '../numeric/arrays';
import { type Bounds, boundsOf, type Geometry, NO_SHAPE } from './geometry';

// A view is framed on at most this many shapes, and these quantiles bound the bulk of them. Chosen by judgement.
const SAMPLED_SHAPES = 5000;
const BULK = [0.02, 0.98];

/** The range of the values, leaving out a tail that is longer than the bulk is wide. */
function rangeWithoutOutliers(values: number[]): [number, number] {
  const [least, low, high, most] = quantiles(values, [0, ...BULK, 1]);
  const width = high - low;
  return [low - least > width ? low : least, most - high > width ? high : most];
}
/** The bounds that show these shapes, or all of them. A few far-flung ones, which are usually errors, are left out. */
export function frameOf(geometry: Geometry, shapes?: ArrayLike<number>): Bounds | null {
  const count = shapes?.length ?? geometry.kinds.length;
  const boxes: Bounds[] = [];
  for (let at = 0; at < count; at += Math.ceil(count / SAMPLED_SHAPES)) {
    const shape = shapes?.[at] ?? at;
    if (geometry.kinds[shape] !== NO_SHAPE) boxes.push(boundsOf(geometry, shape, shape + 1) as Bounds);
  }
  if (boxes.length === 0) return null;
  const [west, east] = rangeWithoutOutliers(boxes.flatMap((box) => [box[0], box[2]]));
  const [south, north] = rangeWithoutOutliers(boxes.flatMap((box) => [box[1], box[3]]));
  return [west, south, east, north];
}
