// A joined table is exported again like any other, and its later rows must take the place of the earlier.

import { combineExports } from '../../../import/updates/combine';
import type { ExportRules } from '../../../import/updates/rules';
import { findColumn } from '../../../table/roles';
import type { Table } from '../../../table/table';
import { keyPairs } from './keys';

/** Exports of one table share most of their columns, beside the key. */
function isExportOf(first: Table, other: Table, key: string): boolean {
  const shared = first.columns.filter(({ name }) => name !== key && findColumn(other, name)).length;
  const fewest = Math.min(first.columns.length, other.columns.length) - 1;
  return findColumn(other, key) !== undefined && shared >= fewest / 2;
}

/** The tables to join, with the exports of each taken as one under the name of the first. */
export function withExportsCombined(pipes: Table, tables: Table[]): Table[] {
  if (tables.length < 2) return tables;
  const groups: { key?: string; exports: Table[] }[] = [];
  for (const table of tables) {
    const group = groups.find(({ key, exports }) => key && isExportOf(exports[0], table, key));
    if (group) group.exports.push(table);
    else groups.push({ key: keyPairs(pipes, table).at(0)?.other.name, exports: [table] });
  }
  return groups.map(({ key = '', exports }) => {
    const rules: ExportRules = {
      roles: {},
      form: 'register',
      keyColumns: (table) => table.columns.filter((column) => column === findColumn(table, key)),
    };
    return { ...combineExports(exports, rules).table, name: exports[0].name };
  });
}
