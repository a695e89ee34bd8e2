import { type Geometry, GeometryBuilder, LINE } from '../geometry/geometry';
import { looksGeographic } from './location';
import type { Mapping } from './mapping';
import { holdsNumbers } from './profile';
import { TableReader } from './reader';
import { type Column, type Table, WGS84 } from './table';
import { squashed } from './text';
import { writtenWords } from './vocabulary';

/** A table whose shapes may be no more than straight lines between end points. */
export interface SketchedTable extends Table {
  straightLines?: boolean;
}

/** The column named after one end and one axis, in either order: STARTX, x_from or lon1. */
function coordinateColumn(table: Table, end: 'lineStart' | 'lineEnd', axis: 'axisX' | 'axisY'): Column | undefined {
  const names = writtenWords(end)
    .map(squashed)
    .flatMap((endWord) =>
      writtenWords(axis)
        .map(squashed)
        .flatMap((axisWord) => [endWord + axisWord, axisWord + endWord]),
    );
  return table.columns.find((column) => names.includes(squashed(column.name)) && holdsNumbers(column));
}

function straightLines([startX, startY, endX, endY]: Float64Array[]): Geometry {
  const builder = new GeometryBuilder();
  // Exports write 0,0 for "not known".
  const isKnown = (x: number, y: number) => Number.isFinite(x + y) && (x !== 0 || y !== 0);
  for (let row = 0; row < startX.length; row++) {
    if (isKnown(startX[row], startY[row]) && isKnown(endX[row], endY[row])) {
      builder.vertex(startX[row], startY[row]);
      builder.vertex(endX[row], endY[row]);
      builder.endPart(LINE);
    }
    builder.endShape();
  }
  return builder.finish(false);
}

/** The table with a straight line for each row, as yet unprojected; nothing if it has no columns of end points. */
export function withEndPoints(table: Table, mapping: Mapping): SketchedTable | undefined {
  const columns = [
    coordinateColumn(table, 'lineStart', 'axisX'),
    coordinateColumn(table, 'lineStart', 'axisY'),
    coordinateColumn(table, 'lineEnd', 'axisX'),
    coordinateColumn(table, 'lineEnd', 'axisY'),
  ];
  if (!columns.every((column) => column !== undefined)) return undefined;
  const reader = new TableReader(table, mapping);
  const geometry = straightLines(columns.map((column) => reader.numbers(column).values));
  return {
    ...table,
    geometry,
    crs: looksGeographic(geometry, false) ? WGS84 : undefined,
    questions: reader.questions,
    straightLines: true,
  };
}
