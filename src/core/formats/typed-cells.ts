import { columnType } from '../table/profile';
import type { Column, Table } from '../table/table';

export interface TypedColumn {
  name: string;
  at(row: number): string | number | null;
}

/** A double holds any decimal number of this many digits without loss. */
const SAFE_DIGITS = 15;
/** Text becomes a number only if nothing is lost by it, so that ids such as "007" still join. */
export function typedColumn(column: Column): TypedColumn {
  const { name } = column;
  if (column.kind === 'number')
    return { name, at: (row) => (Number.isFinite(column.values[row]) ? column.values[row] : null) };
  const numeric = column.values.every(
    (value) => value === '' || (value.length <= SAFE_DIGITS && /^-?(0|[1-9]\d*)(\.\d*[1-9])?$/.test(value)),
  );
  const values = column.values.map((value) => {
    if (value === '') return null;
    return numeric ? Number(value) : value;
  });
  return { name, at: (row) => values[column.codes[row]] };
}

/** For formats with shapes of their own, which have no use for a WKT column. */
export function attributesOf({ columns }: Table): TypedColumn[] {
  return columns.filter((column) => columnType(column) !== 'geometry').map(typedColumn);
}
