import type { Geometry } from '../../geometry/geometry';
import { localPlane } from '../../geometry/measure';
import { ShapeIndex } from '../../geometry/shape-index';
import type { Pipes } from './records';

/** Metres. A point placed by street address can be this far from its main. */
export const SNAP_REACH = 40;
/** A match is doubtful beyond this many metres, or if the runner-up is less than `CLEAR_LEAD` worse. */
const SURE_REACH = 10;
const CLEAR_LEAD = 1.5;
/** A mismatch in material or diameter counts as this many metres. */
const MISMATCH = 12;

export interface BreakClues {
  x: number;
  y: number;
  /** Whether a pipe was in the ground at the break's date. */
  existed(pipe: number): boolean;
  material: string;
  diameter: number;
  /** Undefined where the record does not say. */
  service?: boolean;
}

export type Snap = { pipe: number; distance: number; doubtful: boolean } | 'relaid' | 'far';

/** Gives the function that finds a break's nearest plausible pipe. */
export function snapper(pipes: Pipes, geometry: Geometry): (clues: BreakClues) => Snap {
  const project = localPlane(geometry);
  const index = new ShapeIndex(project(geometry));
  return (clues) => {
    const { x, y } = project({ x: Float64Array.of(clues.x), y: Float64Array.of(clues.y) });
    const nearby = index.near(x[0], y[0], SNAP_REACH);
    const costs = nearby.map(({ shape: pipe, distance }) => {
      const material = pipes.material.labels[pipes.material.codes[pipe]];
      const mismatches =
        Number(!!clues.material && !!material && clues.material.toLowerCase() !== material.toLowerCase()) +
        // Outside and nominal diameters differ by up to a quarter.
        Number(Math.abs(Math.log(clues.diameter / pipes.diameter[pipe])) > 0.25) +
        Number(clues.service !== undefined && clues.service !== (pipes.service[pipe] === 1));
      return { pipe, distance, mismatches, cost: distance + MISMATCH * mismatches };
    });
    costs.sort((a, b) => a.cost - b.cost);
    const [best, next] = costs.filter(({ pipe }) => clues.existed(pipe));
    // Right on a newer pipe and well clear of any older one: the pipe that broke is gone.
    if (
      !best ||
      (nearby[0].distance <= SURE_REACH &&
        !clues.existed(nearby[0].shape) &&
        best.cost > nearby[0].distance + SURE_REACH / 2)
    ) {
      return nearby.length > 0 ? 'relaid' : 'far';
    }
    const close = next !== undefined && next.cost - best.cost < CLEAR_LEAD && next.cost <= 3 * best.cost + 0.05;
    return {
      pipe: best.pipe,
      distance: best.distance,
      doubtful: close || best.distance > SURE_REACH || best.mismatches > 0,
    };
  };
}
