import { type Column, cellText } from '../../table/table';
import type { Writer } from '../format';
import { columnsWithWkt } from '../wkt';

const BYTE_ORDER_MARK = '\ufeff';
/** A cell that a spreadsheet would run as a formula. A plain signed number is not one. */
const FORMULA = /^(?![-+]?[\d.,]+(e[-+]?\d+)?$|-$)\s*[=+\-@\t\r]/i;

/** With `disarmFormulas`, a cell that looks like a formula gets a leading apostrophe, which makes it text. */
export function csvText(columns: Column[], rowCount: number, disarmFormulas: boolean): string {
  const escaped = (cell: string) => {
    const text = disarmFormulas && FORMULA.test(cell) ? `'${cell}` : cell;
    // Semicolons and tabs are quoted too, since a spreadsheet may split on them and run what follows.
    return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const writers = columns.map((column) => {
    if (column.kind === 'number') return (row: number) => cellText(column, row);
    const values = column.values.map(escaped);
    return (row: number) => values[column.codes[row]];
  });
  const lines = [columns.map(({ name }) => escaped(name)).join(',')];
  const cells = writers.map(() => '');
  for (let row = 0; row < rowCount; row++) {
    for (let at = 0; at < cells.length; at++) cells[at] = writers[at](row);
    lines.push(cells.join(','));
  }
  return `${lines.join('\n')}\n`;
}

export const writeCsv: Writer = (table, { forExcel }) => {
  const text = csvText(columnsWithWkt(table), table.rowCount, true);
  return new TextEncoder().encode(forExcel ? BYTE_ORDER_MARK + text : text);
};
