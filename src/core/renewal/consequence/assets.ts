// Reads what the user has beyond pipes and breaks, and puts each thing on its pipe.

import { InputError } from '../../errors';
import { firstVertex, type Geometry, NO_SHAPE } from '../../geometry/geometry';
import { midpoints } from '../../geometry/measure';
import { ShapeIndex } from '../../geometry/shape-index';
import { gather, groupRows, median, membersOf, sumBy, tabulate } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';
import { isYes } from '../../pipes/records/keywords';
import { rowLabels } from '../../pipes/records/read-pipes';
import type { NetworkTables } from '../../pipes/records/read-records';
import { holdsNumbers } from '../../table/profile';
import type { TableReader } from '../../table/reader';
import { assignRoles } from '../../table/roles';
import { RowSieve, whereLabel } from '../../table/row-filter';
import { type Column, fileNames } from '../../table/table';
import { anyWord, keyOf } from '../../table/text';
import { msg } from '../../wording/message';
import type { PipeNetwork } from './network';
import { CUSTOMER_ROLES, ROAD_ROLES, VALVE_ROLES } from './roles';

export type Register = Pick<NetworkTables['pipes'], 'roles' | 'reader' | 'table'>;

/** Metres from its pipe. */
const REACH = { valve: 5, customer: 200, road: 15 };

function shapesOnPlane({ pipes, toPlane }: PipeNetwork, { table }: TableReader): Geometry | undefined {
  return table.geometry && table.geometry.geographic === pipes.geometry?.geographic
    ? toPlane?.(table.geometry)
    : undefined;
}

/** Each row's pipe, by id or else by position; -1 for a row that is set aside. */
function locate(
  network: PipeNetwork,
  reader: TableReader,
  idColumn: Column | undefined,
  reach: number,
  prefer: (pipe: number) => boolean,
) {
  const { table } = reader;
  const byId = new Map(network.pipes.ids.map((id, pipe) => [keyOf(id), pipe]));
  const ids = rowLabels(idColumn, table.rowCount);
  const points = shapesOnPlane(network, reader);
  const index = points && network.plane && new ShapeIndex(network.plane);
  const placeOf = (row: number) =>
    points && points.kinds[row] !== NO_SHAPE
      ? [points.x, points.y].map((axis) => axis[firstVertex(points, row)])
      : undefined;
  const sieve = new RowSieve(reader);
  const pipeOf = tabulate(Int32Array, table.rowCount, (row) => {
    const [named, place] = [byId.get(keyOf(ids[row])), placeOf(row)];
    if (named !== undefined || !place || !index) return named ?? -1;
    const close = index.near(place[0], place[1], reach / 10);
    const near = close.length > 0 ? close : index.near(place[0], place[1], reach);
    return (near.find(({ shape }) => prefer(shape)) ?? near[0])?.shape ?? -1;
  });
  sieve.setAside(msg`It is on no pipe in service`, (row) => pipeOf[row] < 0);
  if (sieve.kept().length === 0)
    throw new InputError(
      msg`No row of ${fileNames(table)} lies on a pipe. It needs pipe ids, or positions in the pipes' coordinate system.`,
    );
  return { pipeOf: pipeOf.map((pipe, row) => (sieve.keeps(row) ? pipe : -1)), placeOf };
}

/** Marks the topology's entries that have a valve. One in the middle of a pipe counts as at its nearer end. */
export function readValves(
  network: PipeNetwork,
  topology: Topology,
  register: Register,
  reader: TableReader,
): Uint8Array {
  const { pipes, plane } = network;
  const roles = assignRoles(reader.table, VALVE_ROLES, reader.mapping.roles);
  const { pipeOf, placeOf } = locate(network, reader, roles.pipe_id, REACH.valve, (pipe) => !pipes.service[pipe]);
  const entries = groupRows(topology.pipe, pipes.ids.length);
  const nodes = rowLabels(roles.node, reader.table.rowCount);
  const endNames = [register.roles.from_node, register.roles.to_node].map((column) =>
    rowLabels(column, register.table.rowCount),
  );
  const valved = new Uint8Array(topology.pipe.length);
  pipeOf.forEach((pipe, row) => {
    if (pipe < 0) return;
    const place = placeOf(row);
    const vertices = plane && place ? [firstVertex(plane, pipe), firstVertex(plane, pipe + 1) - 1] : [];
    const gaps = vertices.map((vertex) =>
      plane && place ? Math.hypot(plane.x[vertex] - place[0], plane.y[vertex] - place[1]) : 0,
    );
    const named = nodes[row] ? endNames.findIndex((names) => keyOf(names[pipes.rows[pipe]]) === keyOf(nodes[row])) : -1;
    const ends = named >= 0 ? [named] : gaps.length > 0 ? [Number(gaps[1] < gaps[0])] : [0, 1];
    for (const end of ends) valved[membersOf(entries, pipe)[end]] = 1;
  });
  return valved;
}

const isCritical = anyWord(
  'critical, high, hospital, clinic, dialysis, school, fire station, care home, benh vien, truong hoc, 医院, 学校',
);

/** For each pipe, its customers and how many of them are critical; nothing if neither source has them. */
export function readCustomers(
  network: PipeNetwork,
  register: Register,
  reader?: TableReader,
): { all?: Float64Array; critical: Float64Array } {
  const { pipes } = network;
  const { customers } = register.roles;
  const listed =
    customers && gather(register.reader.numbers(customers).values, pipes.rows).map((count) => Math.max(0, count || 0));
  if (!reader) return { all: listed, critical: new Float64Array(pipes.ids.length) };
  const roles = assignRoles(reader.table, CUSTOMER_ROLES, reader.mapping.roles);
  const { pipeOf } = locate(network, reader, roles.pipe_id, REACH.customer, (pipe) => !(pipes.diameter[pipe] > 400));
  const given = roles.customers && reader.numbers(roles.customers).values;
  const counts = Float64Array.from(pipeOf, (_, row) => (given && given[row] >= 0 ? given[row] : 1));
  const marked = isCritical(reader.table.name)
    ? () => true
    : whereLabel(roles.critical, (label) => isYes(label) || (isCritical(label) && !/\bno[nt]?\b/i.test(label)));
  const [all, critical] = [counts, counts.map((count, row) => (marked(row) ? count : 0))].map((values) =>
    sumBy(pipeOf, pipes.ids.length, values),
  );
  // A list of critical customers alone says nothing of the others.
  return { all: listed ?? (all.some((count, pipe) => count > critical[pipe]) ? all : undefined), critical };
}

const isMajor = anyWord(
  'motorway, trunk, primary, secondary, arterial, highway, expressway, freeway, major, avenue, quoc lo, cao toc, truc chinh, 高速, 主干',
);

/** For each pipe: 2 if its middle is under a major road, 1 under another, and else 0. */
export function readRoads(network: PipeNetwork, reader: TableReader): Uint8Array {
  const roads = shapesOnPlane(network, reader);
  if (!roads || !network.plane)
    throw new InputError(
      msg`${fileNames(reader.table)} cannot be laid over the pipes: both need shapes, and both a coordinate system.`,
    );
  const major = whereLabel(assignRoles(reader.table, ROAD_ROLES, reader.mapping.roles).class, isMajor);
  const [index, { x, y }, sieve] = [new ShapeIndex(roads), midpoints(network.plane), new RowSieve(reader)];
  return tabulate(Uint8Array, x.length, (pipe) => {
    const near = Number.isNaN(x[pipe])
      ? []
      : index.near(x[pipe], y[pipe], REACH.road).filter(({ shape }) => sieve.keeps(shape));
    return near.some(({ shape }) => major(shape)) ? 2 : Math.min(1, near.length);
  });
}

const CRITICALITY_WORDS: [ReturnType<typeof anyWord>, number][] = [
  [anyWord('no, non, not, very low, low, minor, thap, 低'), 1],
  [anyWord('very high, critical, extreme, rat cao'), 4],
  [anyWord('high, major, yes, cao, 高'), 3],
  [anyWord('medium, moderate, normal, trung binh, 中'), 2],
];

/** Each pipe's criticality over the median one's, where higher is worse. */
export function readCriticality(
  { pipes }: PipeNetwork,
  { roles: { criticality }, reader, table }: Register,
): Float64Array | undefined {
  if (!criticality) return undefined;
  const labels = rowLabels(criticality, table.rowCount);
  const words = holdsNumbers(criticality)
    ? undefined
    : new Map(
        [...new Set(labels)].map((label) => [label, CRITICALITY_WORDS.find(([test]) => test(label))?.[1] ?? NaN]),
      );
  const scores = gather(
    words ? Float64Array.from(labels, (label) => words.get(label) ?? NaN) : reader.numbers(criticality).values,
    pipes.rows,
  );
  // A scale that starts at zero must not make a break free.
  const shift = scores.some((score) => score === 0) ? 1 : 0;
  const middle = median(scores) + shift;
  return middle > 0 ? scores.map((score) => (score >= 0 ? (score + shift) / middle : 1)) : undefined;
}
