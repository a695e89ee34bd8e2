import { firstVertex, type Geometry } from '../../geometry/geometry';
import { groupRows, membersOf } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';
import { rowLabels } from '../../pipes/records/read-pipes';
import type { TableReader } from '../../table/reader';
import { assignRoles } from '../../table/roles';
import { keyOf } from '../../table/text';
import { locate, type Position } from './locate';
import type { PipeNetwork } from './network';
import type { Register } from './register';
import { VALVE_ROLES } from './roles';

/** Metres. A valve sits on its pipe, so this allows only for loose drawing. Chosen by judgement. */
const VALVE_REACH = 5;

/** 0 if a pipe's first vertex is the nearer to a position, and 1 if its last is. */
function nearerEnd(plane: Geometry, pipe: number, { x, y }: Position): number {
  const distanceTo = (vertex: number) => Math.hypot(plane.x[vertex] - x, plane.y[vertex] - y);
  const first = firstVertex(plane, pipe);
  const last = firstVertex(plane, pipe + 1) - 1;
  return distanceTo(last) < distanceTo(first) ? 1 : 0;
}

/**
 * Gives 1 for each entry of the topology at which a valve parts the pipe from its junction. A valve is at the node
 * that its row names, or else at its pipe's nearer end. One with neither a node nor a position closes both ends.
 */
export function readValves(
  network: PipeNetwork,
  topology: Topology,
  register: Register,
  reader: TableReader,
): Uint8Array {
  const { pipes, plane } = network;
  const roles = assignRoles(reader.table, VALVE_ROLES, reader.mapping.roles);
  const { pipeOf, positionOf } = locate(network, reader, roles.pipe_id, VALVE_REACH, (pipe) => !pipes.service[pipe]);
  const nodes = rowLabels(roles.node, reader.table.rowCount);
  const fromNodes = rowLabels(register.roles.from_node, register.table.rowCount);
  const toNodes = rowLabels(register.roles.to_node, register.table.rowCount);
  const endsOf = (row: number, pipe: number): number[] => {
    if (nodes[row] !== '') {
      const node = keyOf(nodes[row]);
      if (node === keyOf(fromNodes[pipes.rows[pipe]])) return [0];
      if (node === keyOf(toNodes[pipes.rows[pipe]])) return [1];
    }
    const position = positionOf(row);
    return plane && position ? [nearerEnd(plane, pipe, position)] : [0, 1];
  };
  const entries = groupRows(topology.pipe, pipes.ids.length);
  const valved = new Uint8Array(topology.pipe.length);
  pipeOf.forEach((pipe, row) => {
    if (pipe < 0) return;
    for (const end of endsOf(row, pipe)) valved[membersOf(entries, pipe)[end]] = 1;
  });
  return valved;
}
