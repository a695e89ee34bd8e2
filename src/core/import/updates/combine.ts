import { takeShapes } from '../../geometry/geometry';
import { gather, indicesWhere, placesOf } from '../../numeric/arrays';
import { appendTables, lineUpColumns } from '../../table/append';
import type { Mapping } from '../../table/mapping';
import type { Table } from '../../table/table';
import { cellText, fileNames, fileOfRow, takeColumn } from '../../table/table';
import { labelOf } from '../../table/text';
import { msg } from '../../wording/message';
import { Ledger } from './ledger';
import type { ExportRules } from './rules';
import type { Update } from './update';
import { describeUpdate } from './update';

/** The exports of one table, taken together. */
export interface Combined {
  table: Table;
  /** One for each export after the first. */
  updates: Update[];
  /** For each export, whether anything of it still stands. */
  isUsed: boolean[];
}

/** For each held row, the row whose cell stands: its own or, where `hasCell` fails, that of the row which it corrects. */
function standingRows({ held, predecessors }: Ledger, hasCell: (row: number) => boolean): number[] {
  return held.map((row) => {
    for (let from = row; from >= 0; from = predecessors[from]) if (hasCell(from)) return from;
    return row;
  });
}

/** Each run of rows from one file. */
function fileRuns(stacked: Table, rows: Int32Array): Table['files'] {
  const runs: Table['files'] = [];
  for (const [firstRow, row] of rows.entries()) {
    const name = fileOfRow(stacked, row);
    if (runs.at(-1)?.name !== name) runs.push({ name, firstRow });
  }
  return runs.length > 0 ? runs : stacked.files;
}

/** The rows that stand, from the exports that are still in use. */
function standingTable(
  ledger: Ledger,
  tables: Table[],
  isUsed: boolean[],
  rules: ExportRules,
  mapping: Mapping,
): Table {
  const used = tables.filter((_, at) => isUsed[at]);
  const stacked = appendTables(used, rules.roles, mapping);
  const { held, exportOf, predecessors } = ledger;
  const placeInStack = placesOf(
    indicesWhere(exportOf.length, (row) => isUsed[exportOf[row]]),
    exportOf.length,
  );
  const inStack = (rows: number[]) => Int32Array.from(rows, (row) => placeInStack[row]);
  const rows = inStack(held);
  if (rows.length === stacked.rowCount && rows.every((row, at) => row === at)) return stacked;

  const hasLineage = held.some((row) => predecessors[row] >= 0);
  const stacks = lineUpColumns(used, rules.roles, mapping);
  const columns = stacked.columns.map((column, at) => {
    if (!hasLineage) return takeColumn(column, rows);
    const inExport = tables.map((table) => stacks[at].parts[used.indexOf(table)] !== undefined);
    const isFilled = (row: number) => labelOf(cellText(column, placeInStack[row])) !== '';
    const hasCell = rules.form === 'readings' ? isFilled : (row: number) => inExport[exportOf[row]];
    return takeColumn(column, inStack(standingRows(ledger, hasCell)));
  });
  const shapeRows = inStack(standingRows(ledger, (row) => tables[exportOf[row]].geometry !== undefined));
  const misaligned = new Set(stacked.misaligned);
  return {
    ...stacked,
    files: fileRuns(stacked, rows),
    rowCount: rows.length,
    lines: gather(stacked.lines, rows),
    columns,
    geometry: stacked.geometry && takeShapes(stacked.geometry, shapeRows),
    misaligned: indicesWhere(rows.length, (at) => misaligned.has(rows[at])),
  };
}

/**
 * Takes several exports of one table as one, each record once and as the latest export has it. Whether an export
 * replaces, corrects or extends those before it is decided from its content alone.
 *
 * @param tables The oldest first.
 */
export function combineExports(tables: Table[], rules: ExportRules, mapping: Mapping = {}): Combined {
  if (tables.length === 1) return { table: tables[0], updates: [], isUsed: [true] };
  const ledger = new Ledger(tables, rules, mapping);
  const [, ...updates] = tables.map((_, at) => ledger.apply(at));

  const isUsed = tables.map((_, at) => at === tables.length - 1 && ledger.held.length === 0);
  for (const row of ledger.held)
    for (let from = row; from >= 0; from = ledger.predecessors[from]) isUsed[ledger.exportOf[from]] = true;

  const table = standingTable(ledger, tables, isUsed, rules, mapping);
  // That one file simply follows another needs no note.
  const notes = updates.filter(({ changed, unchanged, gone }) => changed + unchanged + gone > 0).map(describeUpdate);
  const empty = tables.filter(({ rowCount }) => rowCount === 0);
  notes.push(...empty.map((each) => msg`${fileNames(each)} has a header but no rows.`));
  return { table: { ...table, notes: [...table.notes, ...notes] }, updates, isUsed };
}
