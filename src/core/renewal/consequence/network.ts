import type { Geometry } from '../../geometry/geometry';
import { localPlane } from '../../geometry/measure';
import { indices } from '../../numeric/arrays';
import { findTopology, type Topology } from '../../pipes/features/topology';
import type { Pipes } from '../../pipes/records/records';

export interface PipeNetwork {
  pipes: Pipes;
  /** The pipes' shapes, projected to metres. */
  plane?: Geometry;
  /** Projects other shapes in the same coordinate system onto that plane. */
  toPlane?: ReturnType<typeof localPlane>;
  topology?: Topology;
}

export function networkOf(pipes: Pipes): PipeNetwork {
  const toPlane = pipes.geometry?.x.length ? localPlane(pipes.geometry) : undefined;
  const plane = pipes.geometry && toPlane?.(pipes.geometry);
  return { pipes, plane, toPlane, topology: findTopology(pipes, plane) };
}

/** Which pipes a contractor could join up: those that meet or, where that is not known, those on one street. */
export function adjacencyOf({ pipes, topology }: PipeNetwork): Topology {
  if (topology) return topology;
  const { codes, labels } = pipes.street;
  const pipe = indices(codes.length).filter((at) => codes[at] >= 0);
  return { junctionCount: labels.length, pipe, junction: pipe.map((at) => codes[at]) };
}
