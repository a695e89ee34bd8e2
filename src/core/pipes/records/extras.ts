import { InputError } from '../../errors';
import { mainKind, POLYGON } from '../../geometry/geometry';
import { midpoints } from '../../geometry/measure';
import { ShapeIndex } from '../../geometry/shape-index';
import { gather, tabulate } from '../../numeric/arrays';
import { readCategories, takeCategories } from '../../table/categories';
import { columnType, holdsDates } from '../../table/profile';
import type { TableReader } from '../../table/reader';
import { assignRoles, nameScore, requireColumn } from '../../table/roles';
import { type Column, cellText, fileNames, numberColumn, type Table, textColumn } from '../../table/table';
import { anyWord } from '../../table/text';
import { splitHeader } from '../../table/units';
import { msg } from '../../wording/message';
import type { Extra } from './records';
import { AREA_ROLES, PIPE_ROLES } from './roles';

const namesDate = anyWord('date, year, yr, ngay, nam, annee, 日期, 年份');

/** A date becomes "has happened by now", so that a lining cannot act before it was done. */
export function readExtras(reader: TableReader, names: string[], rows: Int32Array): Extra[] {
  return names.map((given): Extra => {
    const column = requireColumn(reader.table, given);
    const { name } = column;
    const type = columnType(column);
    if (type === 'date' || (namesDate(splitHeader(name).words.join(' ')) && holdsDates(column)))
      return { name, kind: 'date', values: gather(reader.dates(column).times, rows) };
    if (type === 'number') return { name, kind: 'number', values: gather(reader.numbers(column).values, rows) };
    return { name, kind: 'category', values: takeCategories(readCategories(column), rows) };
  });
}

/** The column that names the DMAs, if the layer's own name or one of its columns says that it is a layer of DMAs. */
export function dmaColumnOf(areas: Table, stated = false): Column | undefined {
  const { dma } = assignRoles(areas, AREA_ROLES);
  const isDmas =
    stated || /dma|pressure.?zone|分区/i.test(areas.name) || (dma && nameScore(dma.name, PIPE_ROLES.dma) >= 3);
  return isDmas ? (dma ?? areas.columns[0]) : undefined;
}

/** Gives each pipe the columns of the polygon that holds its midpoint, named "layer.column". */
export function overlay(pipes: Table, areas: Table, dmaColumn = dmaColumnOf(areas)): Table {
  if (!areas.geometry || mainKind(areas.geometry) !== POLYGON)
    throw new InputError(msg`${fileNames(areas)} has no polygons to lay over the pipes.`);
  if (pipes.geometry?.geographic !== areas.geometry.geographic) {
    throw new InputError(
      msg`${fileNames(areas)} cannot be laid over ${fileNames(pipes)}: both need shapes, and both a coordinate system.`,
    );
  }
  const index = new ShapeIndex(areas.geometry);
  const { x, y } = midpoints(pipes.geometry);
  const holder = tabulate(Int32Array, pipes.rowCount, (row) =>
    Number.isNaN(x[row]) ? -1 : index.containing(x[row], y[row]),
  );
  if (holder.every((area) => area < 0))
    throw new InputError(msg`No pipe lies within the polygons of ${fileNames(areas)}. Check its coordinate system.`);
  const taken = areas.columns
    .filter((column) => columnType(column) !== 'geometry')
    .map((column): Column => {
      const name = `${areas.name}.${column.name}`;
      const values =
        column.kind === 'number'
          ? numberColumn(
              name,
              tabulate(Float64Array, holder.length, (row) => column.values[holder[row]] ?? NaN),
            )
          : textColumn(name, holder.length, (row) => (holder[row] < 0 ? '' : cellText(column, holder[row])));
      return { ...values, overlaid: column === dmaColumn ? 'dma' : 'other' };
    });
  return { ...pipes, columns: [...pipes.columns, ...taken] };
}
