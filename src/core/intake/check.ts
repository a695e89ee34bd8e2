import { InputError } from '../errors';
import type { Geometry } from '../geometry/geometry';
import type { Tables } from '../import/kinds';
import { KINDS, type Kind } from '../import/kinds';
import type { MappedTable } from '../import/mapped-table';
import { descendingOrder, indices, sum, sumBy } from '../numeric/arrays';
import type { NetworkMappings } from '../pipes/records/assemble';
import { assembleNetwork, assemblePipes } from '../pipes/records/assemble';
import { allBreakTimes, type Coverage } from '../pipes/records/coverage';
import type { Match } from '../pipes/records/match-by-position';
import { materialNamer } from '../pipes/records/materials';
import { readPipes } from '../pipes/records/read-pipes';
import type { NetworkTables } from '../pipes/records/read-records';
import { mapPipes, readRecords } from '../pipes/records/read-records';
import { readCategories } from '../table/categories';
import type { Finding, Mapping, Question } from '../table/mapping';
import { type ColumnType, columnType } from '../table/profile';
import { TableReader } from '../table/reader';
import { isMeasure, roleNames } from '../table/roles';
import { type Column, cellText, fileOfRow, type Table } from '../table/table';
import type { Message, Text } from '../wording/message';
import { KIND_READERS, rolesAs } from './kind-readers';
import { stackTables } from './stack';

export interface Level {
  label: string;
  count: number;
}

export interface RowView {
  row: number;
  file: string;
  line: number;
  cells: string[];
}

/** What was read from one kind of table, and what was made of it. */
export interface TableCheck {
  rowCount: number;
  /** `levels` is there for a column with few enough values to filter by. */
  columns: { name: string; type: ColumnType; measure?: boolean; levels?: Level[] }[];
  roles: { role: string; label: Text; column?: string }[];
  preview: RowView[];
  crs?: string;
  geometry?: Geometry;
  notes: Message[];
  findings: Finding[];
  questions: Question[];
}

export interface DataCheck {
  tables: Partial<Record<Kind, TableCheck>>;
  /** What stops each kind from being used. */
  problems: Partial<Record<Kind, Message>>;
  materials: (Level & { name: string })[];
  summary?: { pipes: number; km: number; breaks: number; removedShare: number; coverage: Coverage };
  /** With `pipe` as a row of the pipe table, and that pipe's id. */
  matches: (Match & { id: string })[];
  /** For each row of the pipe table, the id to move a break to; only where there are matches. */
  pipeIds: string[];
}

const PREVIEW_ROWS = 30;
/** Lists longer than these are too long to work through by hand. */
const MOST_LEVELS = 60;
const MOST_MATERIALS = 300;

export function viewRows(table: Table, rows: ArrayLike<number>): RowView[] {
  return Array.from(rows, (row) => ({
    row,
    file: fileOfRow(table, row),
    line: table.lines[row],
    cells: table.columns.map((column) => cellText(column, row).slice(0, 200)),
  }));
}

function levelsOf(column: Column, most = MOST_LEVELS): Level[] | undefined {
  const distinct = column.kind === 'text' ? column.values.length : new Set(column.values.subarray(0, 5000)).size;
  if (distinct > 4 * most) return undefined;
  const { codes, labels } = readCategories(column);
  const counts = sumBy(
    codes.map((code) => code + 1),
    labels.length + 1,
  );
  const levels = Array.from(descendingOrder(counts), (at) => ({
    label: labels[at - 1] ?? '',
    count: counts[at],
  })).filter(({ count }) => count > 0);
  return levels.length <= most ? levels : undefined;
}

function describe(kind: Kind, { table, roles, reader }: MappedTable): TableCheck {
  const names = roleNames(roles);
  return {
    rowCount: table.rowCount,
    columns: table.columns.map((column) => ({
      name: column.name,
      type: columnType(column),
      measure: isMeasure(column),
      levels: levelsOf(column),
    })),
    roles: Object.entries(KIND_READERS[kind].roles).map(([role, { label }]) => ({ role, label, column: names[role] })),
    preview: viewRows(table, indices(Math.min(PREVIEW_ROWS, table.rowCount))),
    crs: table.crs?.name,
    geometry: table.geometry,
    notes: table.notes,
    findings: reader.findings,
    questions: reader.questions,
  };
}

type Mappings = Partial<Record<Kind, Mapping>> & NetworkMappings;
type MappedTables = Partial<Record<Kind, MappedTable>>;

function checkNetwork(network: NetworkTables): Pick<DataCheck, 'summary' | 'matches' | 'pipeIds'> {
  const { records, coverage, matches } = readRecords(network);
  const { pipes, breaks, removedBreaks } = records;
  const pipeIds = new Array<string>(matches.length > 0 ? network.pipes.table.rowCount : 0).fill('');
  if (matches.length > 0) for (const [pipe, row] of pipes.rows.entries()) pipeIds[row] = pipes.ids[pipe];
  return {
    summary: {
      pipes: pipes.ids.length,
      km: sum(pipes.length) / 1000,
      breaks: breaks.time.length,
      removedShare: removedBreaks.length / allBreakTimes(records).length,
      coverage,
    },
    matches: matches.map((match) => ({
      ...match,
      pipe: pipes.rows[match.pipe] ?? -1,
      id: pipes.ids[match.pipe] ?? '',
    })),
    pipeIds,
  };
}

function materialsOf(column: Column | undefined, edits?: Record<string, string>): DataCheck['materials'] {
  const namer = materialNamer(edits);
  const spellings = (column && levelsOf(column, MOST_MATERIALS)) ?? [];
  return spellings.filter(({ label }) => label !== '').map((level) => ({ ...level, name: namer(level.label) }));
}

/** Reads everything as the analyses would, but reports what goes wrong instead of stopping. */
export async function checkData(
  given: Tables,
  mappings: Mappings,
): Promise<{ check: DataCheck; tables: MappedTables }> {
  const check: DataCheck = { tables: {}, problems: {}, materials: [], matches: [], pipeIds: [] };
  const tables: MappedTables = {};
  const attempt = async (kind: Kind, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      check.problems[kind] = error.description;
    }
  };

  // Each kind is first read alone, so that areas which will not lie over the pipes do not hide the pipes.
  for (const kind of KINDS.filter((other) => given[other]?.length)) {
    await attempt(kind, () => {
      const mapping = mappings[kind] ?? {};
      const table = stackTables(kind, given[kind] ?? [], mapping);
      tables[kind] = { table, mapping, roles: rolesAs(kind, table, mapping), reader: new TableReader(table, mapping) };
      KIND_READERS[kind].trialRead?.(tables[kind]);
    });
  }

  if (tables.pipes && tables.breaks) {
    await attempt('breaks', async () => {
      const network = await assembleNetwork(given, mappings);
      Object.assign(tables, network);
      Object.assign(check, checkNetwork(network));
    });
  } else if (tables.pipes) {
    await attempt('pipes', async () => {
      const pipes = mapPipes({ table: await assemblePipes(given, mappings), mapping: mappings.pipes ?? {} });
      tables.pipes = pipes;
      readPipes(pipes.reader, pipes.roles, pipes.mapping);
    });
  }

  check.materials = materialsOf(tables.pipes?.roles.material, mappings.pipes?.materials);
  for (const kind of KINDS) if (tables[kind]) check.tables[kind] = describe(kind, tables[kind]);
  return { check, tables };
}
