import { InputError } from '../../errors';
import { mainKind, POLYGON } from '../../geometry/geometry';
import { midpoints } from '../../geometry/measure';
import { ShapeIndex } from '../../geometry/shape-index';
import { tabulate } from '../../numeric/arrays';
import { columnType } from '../../table/profile';
import { assignRoles, nameScore } from '../../table/roles';
import { type Column, cellText, fileNames, numberColumn, type Table, textColumn } from '../../table/table';
import { layerNamed } from '../../table/vocabulary';
import { msg } from '../../wording/message';
import { AREA_ROLES, CLEAR_NAME_SCORE, PIPE_ROLES } from './roles';

const namesDmas = layerNamed('dmas');

/** The column that names the DMAs, if the layer's own name or one of its columns says that it is a layer of DMAs. */
export function dmaColumnOf(areas: Table, stated = false): Column | undefined {
  const { dma } = assignRoles(areas, AREA_ROLES);
  const layerSaysSo = namesDmas(areas.name);
  const columnSaysSo = dma !== undefined && nameScore(dma.name, PIPE_ROLES.dma) >= CLEAR_NAME_SCORE;
  const isDmas = stated || layerSaysSo || columnSaysSo;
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
  const areaOfPipe = tabulate(Int32Array, pipes.rowCount, (row) =>
    Number.isNaN(x[row]) ? -1 : index.containing(x[row], y[row]),
  );
  if (areaOfPipe.every((area) => area < 0))
    throw new InputError(msg`No pipe lies within the polygons of ${fileNames(areas)}. Check its coordinate system.`);
  const taken = areas.columns
    .filter((column) => columnType(column) !== 'geometry')
    .map((column): Column => {
      const name = `${areas.name}.${column.name}`;
      const values =
        column.kind === 'number'
          ? numberColumn(
              name,
              tabulate(Float64Array, areaOfPipe.length, (row) => column.values[areaOfPipe[row]] ?? NaN),
            )
          : textColumn(name, areaOfPipe.length, (row) =>
              areaOfPipe[row] < 0 ? '' : cellText(column, areaOfPipe[row]),
            );
      return { ...values, overlaid: column === dmaColumn ? 'dma' : 'other' };
    });
  return { ...pipes, columns: [...pipes.columns, ...taken] };
}
