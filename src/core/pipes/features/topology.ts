import { firstVertex, type Geometry, LINE } from '../../geometry/geometry';
import { ShapeIndex } from '../../geometry/shape-index';
import { sumBy } from '../../numeric/arrays';
import type { Pipes } from '../records/records';

/** Which pipes meet at which junctions: each entry is one pipe at one junction. */
export interface Topology {
  junctionCount: number;
  pipe: Int32Array;
  junction: Int32Array;
}

/** Metres within which a pipe's end is taken to touch another pipe, to allow for loose drawing. Chosen by judgement. */
const TOUCH = 0.25;
/** Ends are rounded to a grid of that size. A grid point's key is its column times this, plus its row. */
const KEYS_PER_COLUMN = 2 ** 26;

class TopologyBuilder {
  readonly pipe: number[] = [];
  readonly junction: number[] = [];
  readonly numbers = new Map<number, number>();

  /** Junctions are numbered as they are met, so pipes that are not in the network cannot affect the numbering. */
  add(pipe: number, key: number): void {
    const junction = this.numbers.get(key) ?? this.numbers.size;
    this.numbers.set(key, junction);
    this.pipe.push(pipe);
    this.junction.push(junction);
  }

  finish(): Topology {
    return {
      junctionCount: this.numbers.size,
      pipe: new Int32Array(this.pipe),
      junction: new Int32Array(this.junction),
    };
  }
}

/** Ends that coincide form a junction; a loose end joins the pipe that it touches, as a service line taps a main. */
function fromShapes(plane: Geometry): Topology {
  const builder = new TopologyBuilder();
  const vertices: number[] = [];
  for (let pipe = 0; pipe < plane.kinds.length; pipe++) {
    if (plane.kinds[pipe] !== LINE) continue;
    for (const vertex of [firstVertex(plane, pipe), firstVertex(plane, pipe + 1) - 1]) {
      const column = Math.round(plane.x[vertex] / TOUCH);
      const row = Math.round(plane.y[vertex] / TOUCH);
      builder.add(pipe, column * KEYS_PER_COLUMN + row);
      vertices.push(vertex);
    }
  }
  const degrees = sumBy(builder.junction, builder.numbers.size);
  const index = new ShapeIndex(plane);
  vertices.forEach((vertex, end) => {
    if (degrees[builder.junction[end]] > 1) return;
    const touched = index
      .near(plane.x[vertex], plane.y[vertex], TOUCH)
      .find(({ shape }) => shape !== builder.pipe[end]);
    if (!touched) return;
    builder.pipe.push(touched.shape);
    builder.junction.push(builder.junction[end]);
  });
  return builder.finish();
}

/** Finds the junctions from the node columns if there are any, or else from `plane`: the lines, projected to metres. */
export function findTopology({ nodes }: Pipes, plane: Geometry | undefined): Topology | undefined {
  if (!nodes) return plane?.kinds.includes(LINE) ? fromShapes(plane) : undefined;
  const builder = new TopologyBuilder();
  nodes.forEach((node, end) => {
    if (node >= 0) builder.add(Math.floor(end / 2), node);
  });
  return builder.finish();
}

/**
 * For each pipe, how many pipes in service join it, and the largest diameter among them and it. These stand for N0 and
 * RD in Phạm, Hồ and Nguyễn (2020).
 */
export function junctionInputs(
  { junctionCount, pipe, junction }: Topology,
  pipes: Pipes,
  serving: Uint8Array,
): { connections: Float32Array; feeder: Float32Array } {
  const degrees = new Int32Array(junctionCount);
  const largest = new Float32Array(junctionCount);
  const { diameter } = pipes;
  for (let at = 0; at < pipe.length; at++) {
    if (!serving[pipe[at]]) continue;
    degrees[junction[at]]++;
    if (diameter[pipe[at]] > largest[junction[at]]) largest[junction[at]] = diameter[pipe[at]];
  }
  const connections = new Float32Array(pipes.ids.length);
  const feeder = new Float32Array(diameter);
  for (let at = 0; at < pipe.length; at++) {
    connections[pipe[at]] += Math.max(0, degrees[junction[at]] - 1);
    if (largest[junction[at]] > (feeder[pipe[at]] || 0)) feeder[pipe[at]] = largest[junction[at]];
  }
  return { connections, feeder };
}
