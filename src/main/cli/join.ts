import { InputError } from '../../core/errors';
import type { Tables } from '../../core/import/kinds';
import { joinedTableOf, joinRole } from '../../core/pipes/records/join/correction';
import { distinctlyNamed } from '../../core/pipes/records/join/join';
import type { Table } from '../../core/table/table';
import { msg, quoted } from '../../core/wording/message';
import { mappingsFrom } from './mappings';
import type { ReadingFlags } from './options';
import type { Paths, Session } from './session';

/** With each column also under the name that it has if the pipes have a namesake. */
function withLongNames(table: Table): Table {
  const renamed = table.columns.map((column) => ({ ...column, name: `${table.name}.${column.name}` }));
  return { ...table, columns: [...table.columns, ...renamed] };
}

/** As `Session.addTables`, but --map and --where take the joined columns for the pipes' own, and --map may give a key. */
export async function addJoinedTables(session: Session, paths: Paths, flags: ReadingFlags): Promise<Tables> {
  const tables = await session.addTables(paths, { ...flags, map: [], where: [] });
  const { pipes = [] } = tables;
  const joined = distinctlyNamed(tables.joined ?? []);
  const keys = flags.map?.filter(([role]) => joinedTableOf(role)) ?? [];
  const known = joined.map(({ name }) => joinRole(name));
  const unknown = keys.find(([role]) => !known.includes(role));
  if (unknown)
    throw new InputError(msg`There is no role "${unknown[0]}". The roles are ${quoted(known, known.length)}.`);

  const map = flags.map?.filter((pair) => !keys.includes(pair));
  const asRead = { ...tables, pipes: [...pipes, ...joined.map(withLongNames)], joined: [] };
  const mappings = mappingsFrom({ ...flags, map }, asRead);
  Object.assign(session.workspace.contents.mappings, mappings);
  const keyRoles = Object.fromEntries(keys.map(([role, names]) => [role, names || null]));
  session.correct('pipes', { roles: { ...mappings.pipes?.roles, ...keyRoles } });
  return tables;
}
