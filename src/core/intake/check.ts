import { InputError } from '../errors';
import type { Geometry } from '../geometry/geometry';
import { assemble, assembleNetwork, type Mappings, type Tables } from '../import/assemble';
import { descendingOrder, indices, sum, sumBy } from '../numeric/arrays';
import { readLabelled } from '../pipes/labelled';
import { allBreakTimes, type Coverage } from '../pipes/records/coverage';
import { materialNamer } from '../pipes/records/materials';
import type { Match } from '../pipes/records/read-breaks';
import { readPipes } from '../pipes/records/read-pipes';
import { type MappedTable, mapPipes, readRecords } from '../pipes/records/read-records';
import { readQualityLog } from '../quality/log';
import { readSeries } from '../series/read';
import { readMeasured } from '../structures/measured';
import { readCategories } from '../table/categories';
import type { Finding, Mapping, Question } from '../table/mapping';
import { type ColumnType, columnType } from '../table/profile';
import { TableReader } from '../table/reader';
import { isMeasure, roleNames } from '../table/roles';
import { type Column, cellText, fileOfRow, type Table } from '../table/table';
import type { Message, Text } from '../wording/message';
import { KINDS, type Kind } from './kinds';
import { ROLE_SPECS, rolesAs } from './recognise';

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
const MOST_LEVELS = 60;

/** For the kinds that are read alone. Reading leaves its findings and questions with the reader. */
const TRIAL_READS: Partial<Record<Kind, (side: MappedTable<string, Mapping>) => unknown>> = {
  labelled: ({ reader, roles }) => readLabelled(reader, roles),
  quality: ({ reader }) => readQualityLog(reader),
  series: ({ reader }) => readSeries(reader),
  weather: ({ reader }) => readSeries(reader),
  frequencies: ({ reader }) => readMeasured(reader),
};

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

function describe(kind: Kind, { table, roles, reader }: MappedTable<string, Mapping>): TableCheck {
  const names = roleNames(roles);
  return {
    rowCount: table.rowCount,
    columns: table.columns.map((column) => ({
      name: column.name,
      type: columnType(column),
      measure: isMeasure(column),
      levels: levelsOf(column),
    })),
    roles: Object.entries(ROLE_SPECS[kind]).map(([role, { label }]) => ({ role, label, column: names[role] })),
    preview: viewRows(table, indices(Math.min(PREVIEW_ROWS, table.rowCount))),
    crs: table.crs?.name,
    geometry: table.geometry,
    notes: table.notes,
    findings: reader.findings,
    questions: reader.questions,
  };
}

/** Reads everything as training would, but reports what goes wrong instead of stopping. */
export async function checkData(
  tables: Tables,
  mappings: Mappings,
): Promise<{ check: DataCheck; sides: Partial<Record<Kind, MappedTable<string, Mapping>>> }> {
  const check: DataCheck = { tables: {}, problems: {}, materials: [], matches: [], pipeIds: [] };
  const sides: Partial<Record<Kind, MappedTable<string, Mapping>>> = {};
  const attempt = async (kind: Kind, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      check.problems[kind] = error.description;
    }
  };
  const has = (kind: Kind) => !!tables[kind]?.length;
  for (const kind of KINDS.filter(has)) {
    await attempt(kind, () => {
      // Areas that will not lie over the pipes must not hide the pipes.
      const table = assemble(kind, { [kind]: tables[kind] }, mappings);
      const mapping = mappings[kind] ?? {};
      const side = { table, mapping, roles: rolesAs(kind, table, mapping), reader: new TableReader(table, mapping) };
      sides[kind] = side;
      TRIAL_READS[kind]?.(side);
    });
  }
  if (sides.pipes && sides.breaks) {
    await attempt('breaks', async () => {
      const pair = await assembleNetwork(tables, mappings);
      Object.assign(sides, pair);
      const { records, coverage, matches } = readRecords(pair);
      const { pipes, breaks, removedBreaks } = records;
      const removedShare = removedBreaks.length / allBreakTimes(records).length;
      check.summary = {
        pipes: pipes.ids.length,
        km: sum(pipes.length) / 1000,
        breaks: breaks.time.length,
        removedShare,
        coverage,
      };
      check.matches = matches.map((match) => ({
        ...match,
        pipe: pipes.rows[match.pipe] ?? -1,
        id: pipes.ids[match.pipe] ?? '',
      }));
      check.pipeIds = new Array(matches.length > 0 ? pair.pipes.table.rowCount : 0).fill('');
      if (matches.length > 0) for (const [pipe, row] of pipes.rows.entries()) check.pipeIds[row] = pipes.ids[pipe];
    });
  } else if (sides.pipes) {
    await attempt('pipes', () => {
      const side = mapPipes({ table: assemble('pipes', tables, mappings), mapping: mappings.pipes ?? {} });
      sides.pipes = side;
      readPipes(side.reader, side.roles, side.mapping);
    });
  }
  const { material } = sides.pipes?.roles ?? {};
  const namer = materialNamer(mappings.pipes?.materials);
  check.materials = ((material && levelsOf(material, 300)) ?? [])
    .filter(({ label }) => label !== '')
    .map((level) => ({ ...level, name: namer(level.label) }));
  for (const kind of KINDS) if (sides[kind]) check.tables[kind] = describe(kind, sides[kind]);
  return { check, sides };
}
