import writeExcelFile from 'write-excel-file/node';
import { InputError } from '../errors';
import type { Table } from '../table/table';
import { figure, msg } from '../wording/message';
import { columnsWithWkt } from './csv';
import type { Writer } from './format';
import { typedColumn } from './typed-cells';

const MOST_ROWS = 1_048_575;
const MOST_LETTERS = 32_767;

/** A sheet for each table. Text is stored as text, which a spreadsheet never runs, whatever it starts with. */
export async function writeWorkbook(tables: Table[]): Promise<Uint8Array> {
  const sheets = tables.map((table) => {
    if (table.rowCount > MOST_ROWS)
      throw new InputError(msg`A worksheet holds at most ${figure(MOST_ROWS)} rows. Export CSV instead.`);
    const columns = columnsWithWkt(table).map(typedColumn);
    const rows = Array.from({ length: table.rowCount }, (_, row) =>
      columns.map(({ at }) => {
        const value = at(row);
        return typeof value === 'string' ? value.slice(0, MOST_LETTERS) : value;
      }),
    );
    const widths = columns.map(({ name }, at) => ({
      width:
        2 + Math.min(40, Math.max(name.length, ...rows.slice(0, 100).map((cells) => String(cells[at] ?? '').length))),
    }));
    const header = columns.map(({ name }) => ({
      value: name,
      fontWeight: 'bold' as const,
      backgroundColor: '#e4e8ec',
    }));
    return { sheet: table.name.slice(0, 31), data: [header, ...rows], columns: widths, stickyRowsCount: 1 };
  });
  return writeExcelFile(sheets).toBuffer();
}

export const writeXlsx: Writer = (table) => writeWorkbook([table]);
