// Which of a joined table's columns the pipes take, under what names, and which of those may take a role.

import { tabulate } from '../../../numeric/arrays';
import { columnType } from '../../../table/profile';
import { assignRoles, findColumn } from '../../../table/roles';
import { type Column, cellText, distinctNames, type Table } from '../../../table/table';
import { isMissing } from '../../../table/text';
import { PIPE_ROLES, type PipeRole } from '../roles';

/** The roles that a row can give to all the pipes that share it. A road's length or status is not its pipes'. */
export const SHARED_ROLES: PipeRole[] = ['street', 'dma', 'criticality'];
export const ALL_ROLES = Object.keys(PIPE_ROLES) as PipeRole[];

/** The column's cells at `rows`, where -1 gives an empty cell. */
function cellsAt(column: Column, rows: Int32Array): Column {
  if (column.kind === 'number')
    return { ...column, values: tabulate(Float64Array, rows.length, (at) => column.values[rows[at]] ?? NaN) };
  // Values that no pipe takes are dropped, lest they count as evidence of how the column is written.
  const values: string[] = [];
  const blank = column.values.includes('') ? column.values.indexOf('') : column.values.length;
  const newCodes = new Int32Array(column.values.length + 1).fill(-1);
  const codes = rows.map((row) => {
    const code = column.codes[row] ?? blank;
    if (newCodes[code] < 0) newCodes[code] = values.push(column.values[code] ?? '') - 1;
    return newCodes[code];
  });
  return { ...column, codes, values };
}

/** Of these columns, the one that names streets, as against numbering their segments. */
export function streetNames(table: Table, among: Column[]): Column | undefined {
  const columns = among.filter((column) => columnType(column) === 'text');
  return assignRoles({ ...table, columns }, { street: PIPE_ROLES.street }).street;
}

function filledCount(column: Column, rowCount: number): number {
  let count = 0;
  for (let row = 0; row < rowCount; row++) if (!isMissing(cellText(column, row))) count++;
  return count;
}

/**
 * The pipes' columns, followed by the other table's at `rows`. One whose name is taken becomes "table.column". A new
 * column competes for a role only if that is among `open`, and it is filled as often as the column that has it now.
 */
export function joinColumns(pipes: Table, other: Table, key: Column, rows: Int32Array, open: PipeRole[]): Column[] {
  const offered = other.columns.filter((column) => column !== key && columnType(column) !== 'geometry');
  const ownRoles = { ...assignRoles(pipes, PIPE_ROLES), street: streetNames(pipes, pipes.columns) };
  const otherRoles = {
    ...assignRoles({ ...other, columns: offered }, PIPE_ROLES),
    street: streetNames(other, offered),
  };
  const mayCompete = (source: Column, taken: Column) => {
    const role = ALL_ROLES.find((name) => otherRoles[name] === source);
    if (!role) return open.includes('pipe_id');
    if (!open.includes(role)) return false;
    const own = ownRoles[role];
    return !own || filledCount(taken, pipes.rowCount) >= filledCount(own, pipes.rowCount);
  };
  const added = offered.map((source): Column => {
    const taken = cellsAt(source, rows);
    const name = findColumn(pipes, source.name) ? `${other.name}.${source.name}` : source.name;
    return { ...taken, name, overlaid: mayCompete(source, taken) ? undefined : 'other' };
  });
  const names = distinctNames([...pipes.columns, ...added].map(({ name }) => name)).slice(pipes.columns.length);
  return [...pipes.columns, ...added.map((column, at) => ({ ...column, name: names[at] }))];
}
