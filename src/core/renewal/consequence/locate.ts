import { InputError } from '../../errors';
import { firstVertex, type Geometry, NO_SHAPE } from '../../geometry/geometry';
import { ShapeIndex } from '../../geometry/shape-index';
import { tabulate } from '../../numeric/arrays';
import { rowLabels } from '../../pipes/records/read-pipes';
import type { TableReader } from '../../table/reader';
import { RowSieve } from '../../table/row-filter';
import { type Column, fileNames } from '../../table/table';
import { keyOf } from '../../table/text';
import { msg } from '../../wording/message';
import type { PipeNetwork } from './network';

/** Metres, on the plane of the network's pipes. */
export interface Position {
  x: number;
  y: number;
}

export interface Located {
  /** Each row's pipe; -1 for a row that is set aside. */
  pipeOf: Int32Array;
  positionOf(row: number): Position | undefined;
}

/** Pipes within a tenth of the reach are tried first, so that a preferred pipe further off cannot beat them. */
const CLOSE_DIVISOR = 10;

/** A table's shapes on the pipes' plane, if both are in the same coordinate system. */
export function shapesOnPlane({ pipes, toPlane }: PipeNetwork, { table }: TableReader): Geometry | undefined {
  if (!table.geometry || table.geometry.geographic !== pipes.geometry?.geographic) return undefined;
  return toPlane?.(table.geometry);
}

/**
 * Puts each row of a table of valves or customers on a pipe: by its id, or else by its position.
 *
 * @param reach The furthest that a row may be from its pipe, in metres.
 * @param prefer Of the pipes in reach, the nearest that passes this test is taken, or else the nearest of all.
 */
export function locate(
  network: PipeNetwork,
  reader: TableReader,
  idColumn: Column | undefined,
  reach: number,
  prefer: (pipe: number) => boolean,
): Located {
  const { table } = reader;
  if (table.rowCount === 0) throw new InputError(msg`${fileNames(table)} has a header but no rows.`);
  const byId = new Map(network.pipes.ids.map((id, pipe) => [keyOf(id), pipe]));
  const ids = rowLabels(idColumn, table.rowCount);
  const points = shapesOnPlane(network, reader);
  const index = points && network.plane && new ShapeIndex(network.plane);
  const positionOf = (row: number) => {
    if (!points || points.kinds[row] === NO_SHAPE) return undefined;
    const vertex = firstVertex(points, row);
    return { x: points.x[vertex], y: points.y[vertex] };
  };
  const nearestPipe = (row: number) => {
    const position = positionOf(row);
    if (!position || !index) return undefined;
    const close = index.near(position.x, position.y, reach / CLOSE_DIVISOR);
    const near = close.length > 0 ? close : index.near(position.x, position.y, reach);
    return (near.find(({ shape }) => prefer(shape)) ?? near[0])?.shape;
  };
  const sieve = new RowSieve(reader);
  const pipeOf = tabulate(Int32Array, table.rowCount, (row) => byId.get(keyOf(ids[row])) ?? nearestPipe(row) ?? -1);
  sieve.setAside(msg`It is on no pipe in service`, (row) => pipeOf[row] < 0);
  if (sieve.kept().length === 0)
    throw new InputError(
      msg`No row of ${fileNames(table)} lies on a pipe. It needs pipe ids, or positions in the pipes' coordinate system.`,
    );
  return { pipeOf: pipeOf.map((pipe, row) => (sieve.keeps(row) ? pipe : -1)), positionOf };
}
