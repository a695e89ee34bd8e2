import { type Geometry, GeometryBuilder } from '../../geometry/geometry';
import { midpoints, type Points } from '../../geometry/measure';
import type { Records } from './records';

/** Where to draw each break: at the position that `own` has for its row, or else halfway along its pipe. */
export function breakPoints({ pipes, breaks }: Pick<Records, 'pipes' | 'breaks'>, own?: Points): Geometry | undefined {
  if (!pipes.geometry) return undefined;
  const middles = midpoints(pipes.geometry);
  const builder = new GeometryBuilder();
  breaks.rows.forEach((row, at) => {
    if (own && !Number.isNaN(own.x[row])) builder.point(own.x[row], own.y[row]);
    else builder.point(middles.x[breaks.pipe[at]], middles.y[breaks.pipe[at]]);
  });
  return builder.finish(pipes.geometry.geographic);
}
