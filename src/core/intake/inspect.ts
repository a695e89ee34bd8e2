import { isoTime } from '../calendar';
import { type Bounds, boundsOf, LINE, mainKind } from '../geometry/geometry';
import type { Kind } from '../import/kinds';
import { sum } from '../numeric/arrays';
import { readDiameters, readLengths } from '../pipes/records/sizes';
import type { Mapping, Question } from '../table/mapping';
import { type ColumnType, columnType } from '../table/profile';
import { TableReader } from '../table/reader';
import type { Roles } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { type Column, cellText, type Table } from '../table/table';
import { isMissing, tidy } from '../table/text';
import { KIND_READERS, rolesAs } from './kind-readers';
import { guessKind } from './recognise';

export interface LayerReport {
  name: string;
  kind: Kind | null;
  /** Before any is set aside. */
  rows: number;
  crs: string | null;
  /** In WGS84. */
  bbox: Bounds | null;
  length_m: number | null;
  columns: { name: string; type: ColumnType; role: string | null }[];
  preview: Record<string, string | number | null>[];
}

const PREVIEW_ROWS = 10;

function cellsOf(reader: TableReader, column: Column, type: ColumnType): (row: number) => string | number | null {
  const asTyped = (row: number) => (isMissing(tidy(cellText(column, row))) ? null : cellText(column, row).trim());
  const open = reader.questions.length;
  const values =
    type === 'date' ? reader.dates(column).times : type === 'number' ? reader.numbers(column).values : undefined;
  // A value that rests on an open question is shown as the file has it.
  if (!values || reader.questions.length > open) return asTyped;
  return (row) => (Number.isNaN(values[row]) ? null : type === 'date' ? isoTime(values[row]) : values[row]);
}

function totalLength(
  table: Table,
  roles: Roles<string>,
  mapping: Mapping,
): { metres: number | null; reader: TableReader } {
  const reader = new TableReader({ ...table, questions: [] }, { ...mapping, filters: [] });
  if (!roles.length_m && !(mainKind(table.geometry) === LINE && table.crs)) return { metres: null, reader };
  const lengths = readLengths(
    reader,
    new RowSieve(reader),
    roles.length_m,
    readDiameters(reader, roles.diameter_mm).imperial,
  );
  const isInQuestion = reader.questions.some(({ column }) => column === roles.length_m?.name);
  return { metres: isInQuestion ? null : Math.round(100 * sum(lengths.filter((metres) => metres > 0))) / 100, reader };
}

/** Describes a placed table without ever refusing it: whatever is in doubt comes back as a question. */
export function inspectTable(
  table: Table,
  mapping: Mapping,
  given?: Kind,
): { report: LayerReport; questions: Question[]; readers: TableReader[] } {
  const kind = given ?? guessKind(table);
  const roles = rolesAs(kind ?? 'pipes', table, mapping);
  const reader = new TableReader(table, mapping);
  if (kind) KIND_READERS[kind].queryRoles?.(reader, roles);
  const columns = table.columns.map((column) => {
    const role = Object.keys(roles).find((name) => roles[name] === column);
    const content = role && KIND_READERS[kind ?? 'pipes'].roles[role].content;
    const type =
      content === 'date' || content === 'number'
        ? content
        : ['pipe_id', 'record_id', 'from_node', 'to_node'].includes(role ?? '') && column.kind === 'text'
          ? 'text'
          : columnType(column);
    return { name: column.name, type, role: role ?? null, at: cellsOf(reader, column, type) };
  });
  const length = totalLength(table, !kind || kind === 'pipes' || kind === 'labelled' ? roles : {}, mapping);
  const report: LayerReport = {
    name: table.name,
    kind: kind ?? null,
    rows: table.rowCount,
    crs: table.crs?.name ?? null,
    bbox: table.geometry?.geographic ? boundsOf(table.geometry) : null,
    length_m: length.metres,
    columns: columns.map(({ name, type, role }) => ({ name, type, role })),
    preview: Array.from({ length: Math.min(PREVIEW_ROWS, table.rowCount) }, (_, row) =>
      Object.fromEntries(columns.map(({ name, at }) => [name, at(row)])),
    ),
  };
  return { report, questions: [...reader.questions, ...length.reader.questions], readers: [reader, length.reader] };
}
