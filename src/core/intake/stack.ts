import type { Kind } from '../import/kinds';
import { appendTables } from '../table/append';
import type { Mapping } from '../table/mapping';
import type { Table } from '../table/table';
import { KIND_READERS } from './kind-readers';

/** All of one kind's tables as one. */
export function stackTables(kind: Kind, tables: Table[], mapping: Mapping = {}): Table {
  return appendTables(tables, KIND_READERS[kind].roles, mapping);
}
