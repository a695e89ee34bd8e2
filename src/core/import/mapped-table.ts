import type { Mapping } from '../table/mapping';
import type { TableReader } from '../table/reader';
import type { Roles } from '../table/roles';
import type { Table } from '../table/table';

/** A table with the user's corrections to how it is read. */
export interface CorrectedTable<Corrections = Mapping> {
  table: Table;
  mapping: Corrections;
}

/** A table with its columns' roles settled, and the reader that gathers its findings and questions. */
export interface MappedTable<Role extends string = string, Corrections = Mapping> extends CorrectedTable<Corrections> {
  roles: Roles<Role>;
  reader: TableReader;
}
