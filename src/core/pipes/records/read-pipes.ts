import { InputError } from '../../errors';
import { LINE, mainKind, mergeShapes, NO_SHAPE } from '../../geometry/geometry';
import { gather, groupRows, median, tabulate } from '../../numeric/arrays';
import { type Categories, noCategories, readCategories, takeCategories } from '../../table/categories';
import type { Mapping } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { Roles } from '../../table/roles';
import { RowSieve, whereLabel } from '../../table/row-filter';
import { asText, type Column, cellText, fileNames, type Table, textColumn } from '../../table/table';
import { labelOf } from '../../table/text';
import { msg } from '../../wording/message';
import { readExtras } from './extras';
import { isOutOfService, isServiceLine } from './keywords';
import { materialNamer } from './materials';
import type { Pipes } from './records';
import type { PipeRole } from './roles';
import { firstRows, joinLengths, pipesOfRows } from './shared-ids';
import { readDiameters, readLengths } from './sizes';

export interface PipeMapping extends Mapping {
  /** The user's names for material spellings; an empty name means "unknown". */
  materials?: Record<string, string>;
  /** Further columns for the model to use. */
  inputs?: string[];
}

/** Millimetres. Where no column tells them apart, a pipe this narrow is a service line. Chosen by judgement. */
const WIDEST_SERVICE = 40;
/** Metres, for a register with no lengths at all: about one street block, by judgement. */
const NOMINAL_LENGTH = 100;

/** Each row's cell as a tidied label; all empty if there is no such column. */
export function rowLabels(column: Column | undefined, rowCount: number): string[] {
  if (!column) return new Array<string>(rowCount).fill('');
  const { codes, values } = asText(column);
  const labels = values.map(labelOf);
  return Array.from(codes, (code) => labels[code]);
}

function readNodes({ from_node, to_node }: Roles<PipeRole>, rows: Int32Array): Int32Array | undefined {
  if (!from_node || !to_node) return undefined;
  // Both ends go in one column, from and to in turn, so that a node has the same number at either end.
  const nodeAt = (end: number) => cellText(end % 2 === 0 ? from_node : to_node, rows[Math.floor(end / 2)]);
  return readCategories(textColumn('', rows.length * 2, nodeAt)).codes;
}

function requirePipeRegister(table: Table, roles: Roles<PipeRole>): void {
  if (table.rowCount === 0) throw new InputError(msg`${fileNames(table)} has a header but no pipes. Export it again.`);
  const hasAttributes = roles.length_m || roles.diameter_mm || roles.material || roles.installed;
  if (!hasAttributes && mainKind(table.geometry) !== LINE) {
    throw new InputError(
      msg`${fileNames(table)} does not look like a list of pipes: no lines, length, diameter, material or date of installation was found. Check the file, or say which column is which.`,
    );
  }
}

function readTimes(reader: TableReader, column: Column | undefined): Float64Array {
  return column ? reader.dates(column).times : new Float64Array(reader.table.rowCount).fill(NaN);
}

export interface PipeReading {
  pipes: Pipes;
  /** The ids of rows that the user's filters left out, so that their breaks are not taken for those of removed pipes. */
  filteredIds: string[];
  /** The values of the "main or service" column that mean a service line. */
  serviceLabels: string[];
}

/** Reads a pipe register. Whatever it sets aside or assumes is recorded in the findings of `reader`. */
export function readPipes(reader: TableReader, roles: Roles<PipeRole>, mapping: PipeMapping): PipeReading {
  const { table } = reader;
  const { rowCount } = table;
  requirePipeRegister(table, roles);
  const sieve = new RowSieve(reader);
  const labels = rowLabels(roles.pipe_id, rowCount);
  const filteredIds = labels.filter((label, row) => label !== '' && !sieve.keeps(row));
  const categories = (column?: Column, rename?: (label: string) => string): Categories =>
    column ? readCategories(column, rename) : noCategories(rowCount);
  const installed = readTimes(reader, roles.installed);
  const retired = readTimes(reader, roles.retired);
  const diameters = readDiameters(reader, roles.diameter_mm);
  const measured = readLengths(reader, sieve, roles.length_m, diameters.imperial);

  const outOfService = whereLabel(sieve.isFiltered(roles.status) ? undefined : roles.status, isOutOfService);
  sieve.setAside(
    msg`Its status says that it is not in service, and no date says since when`,
    (row) => outOfService(row) && Number.isNaN(retired[row]),
  );
  sieve.setAside(msg`It was retired before it was installed`, (row) => retired[row] < installed[row]);
  sieve.remark('assumed', msg`It has no id, so it is named after its row`, (row) => labels[row] === '');
  const ids = labels.map((label, row) => label || `row-${table.files.length > 1 ? row + 1 : table.lines[row]}`);
  const first = firstRows(sieve, { ids, installed, retired, length: measured, geometry: table.geometry });
  const rows = sieve.kept().filter((row) => first[row] === row);
  if (rows.length === 0)
    throw new InputError(
      msg`Every row of ${fileNames(table)} was set aside. ${reader.findings.findLast(({ effect }) => effect === 'set aside')?.text ?? ''}.`,
    );

  const typicalLength = median(gather(measured, rows)) || NOMINAL_LENGTH;
  sieve.remark('assumed', msg`It has no length, so it is given a typical ${Math.round(typicalLength)} m`, (row) =>
    Number.isNaN(measured[row]),
  );
  sieve.remark(
    'assumed',
    msg`It has no date of installation, so it is taken to be older than the break records`,
    (row) => Number.isNaN(installed[row]),
  );
  if (roles.diameter_mm)
    sieve.remark('assumed', msg`It has no usable diameter, so it is taken as typical`, (row) =>
      Number.isNaN(diameters.values[row]),
    );
  const { geometry: shapes } = table;
  if (shapes)
    sieve.remark('noted', msg`It has no shape, so it is ranked but not drawn`, (row) => shapes.kinds[row] === NO_SHAPE);

  const pipeOfRow = pipesOfRows(first, rows);
  const geometry = shapes && mergeShapes(shapes, groupRows(pipeOfRow, rows.length));
  const serviceLabels = categories(roles.function).labels.filter(isServiceLine);
  const isService =
    serviceLabels.length > 0
      ? whereLabel(roles.function, isServiceLine)
      : (row: number) => diameters.values[row] <= WIDEST_SERVICE;
  const rowLengths = measured.map((length) => length || typicalLength);
  const pipes: Pipes = {
    ids: Array.from(rows, (row) => ids[row]),
    rows,
    dma: takeCategories(categories(roles.dma), rows),
    street: takeCategories(categories(roles.street), rows),
    material: takeCategories(categories(roles.material, materialNamer(mapping.materials)), rows),
    diameter: gather(diameters.values, rows),
    length: joinLengths(pipeOfRow, rows, rowLengths, geometry),
    installed: gather(installed, rows),
    retired: gather(retired, rows),
    service: tabulate(Uint8Array, rows.length, (pipe) => Number(isService(rows[pipe]))),
    nodes: readNodes(roles, rows),
    geometry,
    extras: readExtras(reader, mapping.inputs ?? [], rows),
  };
  return { pipes, filteredIds, serviceLabels };
}
