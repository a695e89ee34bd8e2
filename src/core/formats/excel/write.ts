import writeExcelFile from 'write-excel-file/node';
import { InputError } from '../../errors';
import type { Table } from '../../table/table';
import { figure, msg } from '../../wording/message';
import type { Writer } from '../format';
import { typedColumn } from '../typed-cells';
import { columnsWithWkt } from '../wkt';

// Excel's limits: the rows of a sheet less its header, the characters of a cell, and those of a sheet's name.
const MOST_ROWS = 1_048_575;
const MOST_CELL_CHARACTERS = 32_767;
const MOST_NAME_CHARACTERS = 31;

// A column is made wide enough for its first rows, up to a limit in characters.
const MEASURED_ROWS = 100;
const WIDEST_COLUMN = 40;

/** A sheet for each table. Text is stored as text, which a spreadsheet never runs, whatever it starts with. */
export async function writeWorkbook(tables: Table[]): Promise<Uint8Array> {
  const sheets = tables.map((table) => {
    if (table.rowCount > MOST_ROWS)
      throw new InputError(msg`A worksheet holds at most ${figure(MOST_ROWS)} rows. Export CSV instead.`);
    const columns = columnsWithWkt(table).map(typedColumn);
    const rows = Array.from({ length: table.rowCount }, (_, row) =>
      columns.map(({ at }) => {
        const value = at(row);
        return typeof value === 'string' ? value.slice(0, MOST_CELL_CHARACTERS) : value;
      }),
    );
    const widths = columns.map(({ name }, at) => {
      const lengths = rows.slice(0, MEASURED_ROWS).map((cells) => String(cells[at] ?? '').length);
      return { width: 2 + Math.min(WIDEST_COLUMN, Math.max(name.length, ...lengths)) };
    });
    const header = columns.map(({ name }) => ({
      value: name,
      fontWeight: 'bold' as const,
      backgroundColor: '#e4e8ec',
    }));
    return {
      sheet: table.name.slice(0, MOST_NAME_CHARACTERS),
      data: [header, ...rows],
      columns: widths,
      stickyRowsCount: 1,
    };
  });
  return writeExcelFile(sheets).toBuffer();
}

export const writeXlsx: Writer = (table) => writeWorkbook([table]);
