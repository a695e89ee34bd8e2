import type { Geometry } from '../../geometry/geometry';
import { localPlane } from '../../geometry/measure';
import { ShapeIndex } from '../../geometry/shape-index';
import { labelAt } from '../../table/categories';
import type { Pipes } from './records';

// The distances here are in metres, and all the thresholds were chosen by judgement.

/** A point placed by street address can be this far from its main. */
export const SNAP_REACH = 40;
/** A match further off than this is doubtful. */
const SURE_REACH = 10;
/** So is one whose runner-up costs less than this much more, unless it also costs `CLEAR_RATIO` times as much. */
const CLEAR_LEAD = 1.5;
const CLEAR_RATIO = 3;
/** Costs that differ by this little are a tie, whatever their ratio. */
const TIE = 0.05;
/** A break on a newer pipe was on its predecessor, if every older pipe costs this much more. */
const RELAID_LEAD = 5;
/** Each mismatch in material, diameter or kind of pipe costs as much as this distance. */
const MISMATCH_COST = 12;
/** Diameters match within this log ratio, since outside and nominal diameters differ by up to about a quarter. */
const DIAMETER_TOLERANCE = 0.25;

/** The pipes that a break can lie on, whether or not they are in use. */
export interface SnapTargets
  extends Pick<Pipes, 'ids' | 'material' | 'diameter' | 'installed' | 'retired' | 'service'> {
  geometry: Geometry;
  /** Whether the user's filters left the pipe out. */
  isFiltered(pipe: number): boolean;
  /** Whether it is out of service since no known date, and so may have been gone before any break. */
  mayBeGone(pipe: number): boolean;
}

/** Where a break was, and what its record says of the pipe that broke. */
export interface BreakClues {
  x: number;
  y: number;
  /** Whether a pipe was in the ground at the break's date. */
  existed(pipe: number): boolean;
  material: string;
  diameter: number;
  /** Whether it was a service line; undefined where the record does not say. */
  service?: boolean;
}

/** The pipe that was found. If the state is 'relaid', the one that broke seems to be gone, and this is in its place. */
export interface Snap {
  pipe: number;
  distance: number;
  state: 'sure' | 'doubtful' | 'relaid';
}

/** What the record or the register does not know is no mismatch. */
function countMismatches({ material, diameter, service }: BreakClues, pipes: SnapTargets, pipe: number): number {
  const ownMaterial = labelAt(pipes.material, pipe);
  const materialDiffers = material !== '' && ownMaterial !== '' && material.toLowerCase() !== ownMaterial.toLowerCase();
  const diameterDiffers = Math.abs(Math.log(diameter / pipes.diameter[pipe])) > DIAMETER_TOLERANCE;
  const kindDiffers = service !== undefined && service !== (pipes.service[pipe] === 1);
  return Number(materialDiffers) + Number(diameterDiffers) + Number(kindDiffers);
}

/** Whether a pipe's cost is too near the best one's to tell them apart. */
function rivals(cost: number, bestCost: number): boolean {
  return cost - bestCost < CLEAR_LEAD && cost <= CLEAR_RATIO * bestCost + TIE;
}

/** Gives the function that finds a break's nearest plausible pipe, if there is one in reach. */
export function snapper(pipes: SnapTargets): (clues: BreakClues) => Snap | undefined {
  const { geometry } = pipes;
  const project = localPlane(geometry);
  const index = new ShapeIndex(project(geometry));
  return (clues) => {
    const { x, y } = project({ x: Float64Array.of(clues.x), y: Float64Array.of(clues.y) });
    const nearby = index.near(x[0], y[0], SNAP_REACH);
    if (nearby.length === 0) return undefined;
    const candidates = nearby.map(({ shape: pipe, distance }) => {
      const mismatches = countMismatches(clues, pipes, pipe);
      return { pipe, distance, mismatches, cost: distance + MISMATCH_COST * mismatches };
    });
    candidates.sort((a, b) => a.cost - b.cost);
    const [nearest] = nearby;
    const relaid: Snap = { pipe: nearest.shape, distance: nearest.distance, state: 'relaid' };
    const possible = candidates.filter(({ pipe }) => clues.existed(pipe));
    if (possible.length === 0) return relaid;
    const [cheapest] = possible;
    const isOnNewerPipe = nearest.distance <= SURE_REACH && !clues.existed(nearest.shape);
    if (isOnNewerPipe && cheapest.cost > nearest.distance + RELAID_LEAD) return relaid;
    const close = possible.filter(({ cost }) => rivals(cost, cheapest.cost));
    // An abandoned pipe often shares a trench with its successor, which is the one known to have been there.
    const best = close.find(({ pipe }) => !pipes.mayBeGone(pipe)) ?? cheapest;
    const isDoubtful = close.length > 1 || best.distance > SURE_REACH || best.mismatches > 0;
    return { pipe: best.pipe, distance: best.distance, state: isDoubtful ? 'doubtful' : 'sure' };
  };
}
