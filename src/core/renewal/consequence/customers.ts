import { gather, sumBy } from '../../numeric/arrays';
import { isYes } from '../../pipes/records/yes-no';
import type { TableReader } from '../../table/reader';
import { assignRoles } from '../../table/roles';
import { whereLabel } from '../../table/row-filter';
import { anyWordOf } from '../../table/vocabulary';
import { locate } from './locate';
import type { PipeNetwork } from './network';
import type { Register } from './register';
import { CUSTOMER_ROLES } from './roles';

/** Metres. A meter or an address can be at the far end of a long service line. Chosen by judgement. */
const CUSTOMER_REACH = 200;
/** Millimetres. A wider pipe is a trunk main, and is given a customer only if no other is near. Chosen by judgement. */
const WIDEST_TAPPED_MAIN = 400;

const isCritical = anyWordOf('criticalCustomer');
const isNegated = anyWordOf('notCritical');

function marksCritical(label: string): boolean {
  return isYes(label) || (isCritical(label) && !isNegated(label));
}

/**
 * For each pipe, its customers and how many of them are critical. The count is from the register's column if it has
 * one, or else from the table of customers that `reader` reads. With neither, `all` is left out. `uncounted` is how
 * many rows lack a number in a column of counts, and so are taken for one customer.
 */
export function readCustomers(
  network: PipeNetwork,
  register: Register,
  reader?: TableReader,
): { all?: Float64Array; critical: Float64Array; uncounted: number } {
  const { pipes } = network;
  const { customers } = register.roles;
  const inRegister =
    customers && gather(register.reader.numbers(customers).values, pipes.rows).map((count) => Math.max(0, count || 0));
  if (!reader) return { all: inRegister, critical: new Float64Array(pipes.ids.length), uncounted: 0 };
  const roles = assignRoles(reader.table, CUSTOMER_ROLES, reader.mapping.roles);
  const isTrunk = (pipe: number) => pipes.diameter[pipe] > WIDEST_TAPPED_MAIN;
  const { pipeOf } = locate(network, reader, roles.pipe_id, CUSTOMER_REACH, (pipe) => !isTrunk(pipe));
  const given = roles.customers && reader.numbers(roles.customers).values;
  const counts = Float64Array.from(pipeOf, (_, row) => (given && given[row] >= 0 ? given[row] : 1));
  const uncounted = given ? pipeOf.filter((pipe, row) => pipe >= 0 && !(given[row] >= 0)).length : 0;
  const isMarked = isCritical(reader.table.name) ? () => true : whereLabel(roles.critical, marksCritical);
  const criticalCounts = counts.map((count, row) => (isMarked(row) ? count : 0));
  const all = sumBy(pipeOf, pipes.ids.length, counts);
  const critical = sumBy(pipeOf, pipes.ids.length, criticalCounts);
  // A list of critical customers alone says nothing of the others.
  const listsOthers = all.some((count, pipe) => count > critical[pipe]);
  return { all: inRegister ?? (listsOthers ? all : undefined), critical, uncounted };
}
