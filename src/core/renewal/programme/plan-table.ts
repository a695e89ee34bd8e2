import { mergeShapes, takeShapes } from '../../geometry/geometry';
import { gather, groupRows, significant } from '../../numeric/arrays';
import type { Pipes } from '../../pipes/records/records';
import { labelAt } from '../../table/categories';
import { numberColumn, type Table, tableOf, textColumn, withSourceColumns } from '../../table/table';
import { renewalCosts } from '../consequence/prices';
import type { Costs } from '../settings';
import type { Package, Plan } from './plan';
import type { PlanningInputs } from './planning-inputs';

/** Rounds down to two decimals, so that the rows never add up to more than the budget. */
const roundDown = (amount: number) => Math.floor(100 * amount) / 100;

/** For each pipe, its package's place in the plan; -1 if it is not renewed. */
export function packageOfPipes({ packages }: Plan, count: number): Int32Array {
  const places = new Int32Array(count).fill(-1);
  for (const [place, { pipes }] of packages.entries()) for (const pipe of pipes) places[pipe] = place;
  return places;
}

/** Names where a package is: by the street, or else the DMA, or else the id, of its longest pipe. */
export function placeOf({ pipes: members }: Package, pipes: Pipes): string {
  const longest = members.reduce((best, pipe) => (pipes.length[pipe] > pipes.length[best] ? pipe : best));
  return labelAt(pipes.street, longest) || labelAt(pipes.dma, longest) || pipes.ids[longest];
}

/** A row for each pipe to renew. Each bears its package's set-up cost by length. */
export function planTable(
  { packages }: Plan,
  inputs: PlanningInputs,
  costs: Costs,
  pipes: Pipes,
  source: Table,
): Table {
  const renewal = renewalCosts(inputs.exposure, inputs.length, costs);
  const rows = packages.flatMap((job, place) => job.pipes.map((pipe) => ({ job, place, pipe })));
  const order = Int32Array.from(rows, ({ pipe }) => pipe);
  const numbers = (name: string, value: (row: (typeof rows)[number]) => number) => numberColumn(name, rows.map(value));
  const own = [
    numbers('package', ({ place }) => place + 1),
    numbers('year', ({ job }) => job.year),
    textColumn('pipe_id', rows.length, (row) => pipes.ids[order[row]]),
    numbers('length_m', ({ pipe }) => pipes.length[pipe]),
    numbers('cost', ({ job, pipe }) => roundDown(renewal[pipe] + (costs.setup * pipes.length[pipe]) / job.length)),
    numbers('breaks_avoided', ({ job, pipe }) =>
      significant((inputs.avoidable[pipe] * job.breaksAvoided) / job.breaksAYear || 0),
    ),
    numbers('breaks_avoided_a_year', ({ pipe }) => significant(inputs.avoidable[pipe])),
  ];
  const columns = withSourceColumns(own, source, gather(pipes.rows, order));
  return {
    ...tableOf('plan', '', rows.length, columns, pipes.geometry && takeShapes(pipes.geometry, order)),
    crs: source.crs,
  };
}

/** A row and a shape for each package. */
export function packageTable(plan: Plan, pipes: Pipes, { crs }: Table): Table {
  const { packages } = plan;
  const numbers = (name: string, value: (job: Package, place: number) => number) =>
    numberColumn(name, packages.map(value));
  const columns = [
    numbers('package', (_, place) => place + 1),
    numbers('year', ({ year }) => year),
    textColumn('place', packages.length, (at) => placeOf(packages[at], pipes)),
    numbers('pipes', (job) => job.pipes.length),
    numbers('length_m', ({ length }) => roundDown(length)),
    numbers('cost', ({ cost }) => roundDown(cost)),
    numbers('breaks_avoided', ({ breaksAvoided }) => significant(breaksAvoided)),
    numbers('cost_avoided', ({ costAvoided }) => roundDown(costAvoided)),
  ];
  const shapes =
    pipes.geometry && mergeShapes(pipes.geometry, groupRows(packageOfPipes(plan, pipes.ids.length), packages.length));
  return { ...tableOf('packages', '', packages.length, columns, shapes), crs };
}
