import { InputError } from '../../errors';
import { type Geometry, LINE, mainKind, mergeShapes, NO_SHAPE } from '../../geometry/geometry';
import { shapeLengths } from '../../geometry/measure';
import { gather, groupRows, median, sumBy, tabulate } from '../../numeric/arrays';
import { type Categories, noCategories, readCategories, takeCategories } from '../../table/categories';
import type { Mapping } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { Roles } from '../../table/roles';
import { RowSieve, whereLabel } from '../../table/row-filter';
import { asText, type Column, cellText, fileNames, textColumn } from '../../table/table';
import { labelOf } from '../../table/text';
import { msg } from '../../wording/message';
import { readExtras } from './extras';
import { isOutOfService, isServiceLine } from './keywords';
import { materialNamer } from './materials';
import type { Pipes } from './records';
import type { PipeRole } from './roles';
import { readDiameters, readLengths } from './sizes';

export interface PipeMapping extends Mapping {
  /** The user's names for material spellings; an empty name means "unknown". */
  materials?: Record<string, string>;
  /** Further columns for the model to use. */
  inputs?: string[];
}

/** Millimetres, for telling service lines from mains where no column does. */
const WIDEST_SERVICE = 40;
/** Metres, for a register with no lengths at all. */
const NOMINAL_LENGTH = 100;

export function rowLabels(column: Column | undefined, rowCount: number): string[] {
  if (!column) return new Array<string>(rowCount).fill('');
  const { codes, values } = asText(column);
  const labels = values.map(labelOf);
  return Array.from(codes, (code) => labels[code]);
}

function readNodes({ from_node, to_node }: Roles<PipeRole>, rows: Int32Array): Int32Array | undefined {
  if (!from_node || !to_node) return undefined;
  return readCategories(
    textColumn('', rows.length * 2, (end) => cellText(end & 1 ? to_node : from_node, rows[end >> 1])),
  ).codes;
}

interface RowFacts {
  ids: string[];
  installed: Float64Array;
  retired: Float64Array;
  length: Float64Array;
  geometry?: Geometry;
}

/**
 * Gives each row the first row of its pipe. Rows that share an id are successive lives if one was retired before
 * the next was laid, copies if they have the same length and place, and otherwise pieces of one pipe.
 */
function firstRows(sieve: RowSieve, { ids, installed, retired, length, geometry }: RowFacts): Int32Array {
  const first = new Int32Array(ids.length).fill(-1);
  const lives = new Map<string, number[]>();
  const pieces = new Set<string>();
  const piece = (row: number) => {
    const [from, to] = geometry
      ? [row, row + 1].map((shape) => geometry.partStarts[geometry.shapeStarts[shape]])
      : [0, 0];
    return [
      first[row],
      length[row],
      ...(geometry && to > from ? [geometry.x[from] + geometry.x[to - 1], geometry.y[from] + geometry.y[to - 1]] : []),
    ].join();
  };
  sieve.setAside(msg`It repeats an earlier row with the same id`, (row) => {
    const earlier = lives.get(ids[row]);
    first[row] =
      earlier?.findLast((other) => !(retired[other] <= installed[row] || retired[row] <= installed[other])) ?? row;
    if (first[row] === row) {
      lives.set(ids[row], earlier ? [...earlier.slice(-8), row] : [row]);
      return false;
    }
    const repeated = pieces.add(piece(first[row])).has(piece(row));
    pieces.add(piece(row));
    if (repeated) first[row] = -1;
    return repeated;
  });
  sieve.remark(
    'assumed',
    msg`It shares its id with an earlier row, and is joined to it as one pipe`,
    (row) => first[row] !== row,
  );
  return first;
}

/** Where every piece of a pipe gives the same length, and the pieces together are drawn that long, it is the whole pipe's. */
function joinLengths(pipeOfRow: Int32Array, rows: Int32Array, length: Float64Array, geometry?: Geometry): Float64Array {
  const totals = sumBy(pipeOfRow, rows.length, length);
  if (!geometry?.geographic || totals.every((total, pipe) => total === length[rows[pipe]])) return totals;
  const drawn = shapeLengths(geometry);
  return totals.map((total, pipe) =>
    Math.abs(length[rows[pipe]] - drawn[pipe]) < Math.abs(total - drawn[pipe]) ? length[rows[pipe]] : total,
  );
}

export interface ReadPipes {
  pipes: Pipes;
  /** The ids of rows that the user's filters left out, so that their breaks are not taken for those of removed pipes. */
  filteredIds: string[];
  serviceLabels: string[];
}

export function readPipes(reader: TableReader, roles: Roles<PipeRole>, mapping: PipeMapping): ReadPipes {
  const { table } = reader;
  const { rowCount } = table;
  if (rowCount === 0) throw new InputError(msg`${fileNames(table)} has a header but no pipes. Export it again.`);
  if (
    !roles.length_m &&
    !roles.diameter_mm &&
    !roles.material &&
    !roles.installed &&
    mainKind(table.geometry) !== LINE
  ) {
    throw new InputError(
      msg`${fileNames(table)} does not look like a list of pipes: no lines, length, diameter, material or date of installation was found. Check the file, or say which column is which.`,
    );
  }
  const sieve = new RowSieve(reader);
  const labels = rowLabels(roles.pipe_id, rowCount);
  const filteredIds = labels.filter((label, row) => label !== '' && !sieve.keeps(row));
  const categories = (column?: Column, rename?: (label: string) => string): Categories =>
    column ? readCategories(column, rename) : noCategories(rowCount);
  const [installed, retired] = [roles.installed, roles.retired].map((column) =>
    column ? reader.dates(column).times : new Float64Array(rowCount).fill(NaN),
  );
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

  const typical = median(gather(measured, rows)) || NOMINAL_LENGTH;
  sieve.remark('assumed', msg`It has no length, so it is given a typical ${Math.round(typical)} m`, (row) =>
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

  const pipeOfRow = new Int32Array(rowCount).fill(-1);
  for (const [pipe, row] of rows.entries()) pipeOfRow[row] = pipe;
  for (let row = 0; row < rowCount; row++) if (first[row] >= 0) pipeOfRow[row] = pipeOfRow[first[row]];
  const geometry = shapes && mergeShapes(shapes, groupRows(pipeOfRow, rows.length));
  const serviceLabels = categories(roles.function).labels.filter(isServiceLine);
  const isService =
    serviceLabels.length > 0
      ? whereLabel(roles.function, isServiceLine)
      : (row: number) => diameters.values[row] <= WIDEST_SERVICE;
  const pipes: Pipes = {
    ids: Array.from(rows, (row) => ids[row]),
    rows,
    dma: takeCategories(categories(roles.dma), rows),
    street: takeCategories(categories(roles.street), rows),
    material: takeCategories(categories(roles.material, materialNamer(mapping.materials)), rows),
    diameter: gather(diameters.values, rows),
    length: joinLengths(
      pipeOfRow,
      rows,
      measured.map((length) => length || typical),
      geometry,
    ),
    installed: gather(installed, rows),
    retired: gather(retired, rows),
    service: tabulate(Uint8Array, rows.length, (pipe) => Number(isService(rows[pipe]))),
    nodes: readNodes(roles, rows),
    geometry,
    extras: readExtras(reader, mapping.inputs ?? [], rows),
  };
  return { pipes, filteredIds, serviceLabels };
}
