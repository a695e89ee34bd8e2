import { type CellObject, read, SSF, set_cptable, type WorkBook, type WorkSheet } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel';
import { DAY, isoTime } from '../../calendar';
import { InputError } from '../../errors';
import { serialTime } from '../../table/dates';
import { checkLimit } from '../../table/limits';
import { SheetBuilder } from '../../table/sheet';
import { numberText, tableOf } from '../../table/table';
import { msg } from '../../wording/message';
import { recoded } from '../decode';
import type { Layer, Reader } from '../format';
import { checkUnzippedSize } from '../zip';

set_cptable(codePages);

/** Days from the 1900 date system's start to the 1904 system's. */
const DAYS_TO_1904 = 1462;
/** 31 December 9999, the last date that Excel can show. */
const LAST_SERIAL = 2_958_465;

/** Dates are worked out from their serial numbers here, since the library's own would pass through the machine's time zone. */
function cellReader(book: WorkBook): (cell?: CellObject) => string {
  const shift = book.Workbook?.WBProps?.date1904 ? DAYS_TO_1904 : 0;
  const dateFormats = new Map<string, boolean>();
  return (cell) => {
    if (cell?.v === undefined || cell.t === 'e') return '';
    if (typeof cell.v !== 'number') return String(cell.v).normalize();
    const format = String(cell.z ?? '');
    if (!dateFormats.has(format)) dateFormats.set(format, SSF.is_date(format));
    const isDate = dateFormats.get(format) && Math.abs(cell.v) <= LAST_SERIAL;
    // A format such as "0000" shows leading zeros, which belong to an id.
    if (!isDate) return /^00+$/.test(format) ? SSF.format(format, cell.v) : numberText(cell.v);
    const isTimeOfDay = cell.v >= 0 && cell.v < 1 && !/[dy]/i.test(format);
    if (isTimeOfDay) return new Date(Math.round((cell.v * DAY) / 1000) * 1000).toISOString().slice(11, 19);
    return isoTime(serialTime(cell.v + shift));
  };
}

function rowsOf(sheet: WorkSheet): (CellObject | undefined)[][] {
  const rows: (CellObject | undefined)[][] = sheet['!data'] ?? [];
  // A cell merged down a column stands for each of its rows.
  for (const { s: from, e: to } of sheet['!merges'] ?? []) {
    if (from.c !== to.c) continue;
    for (let row = from.r + 1; row <= Math.min(to.r, rows.length); row++)
      if (rows[row]) rows[row][from.c] = rows[from.r]?.[from.c];
  }
  return rows;
}

export const readSpreadsheet: Reader = ({ file }, { encoding, runner }) => {
  checkLimit(file.name, 'textBytes', file.bytes.length);
  checkUnzippedSize(file);
  runner.report({ stage: msg`Reading ${file.name}` });
  let book: WorkBook;
  try {
    // `raw` keeps the library from guessing at dates when an ".xls" is really HTML or text.
    book = read(file.bytes, {
      type: 'array',
      dense: true,
      raw: true,
      cellNF: true,
      cellText: false,
      cellFormula: false,
      cellHTML: false,
    });
  } catch (error) {
    throw new InputError(
      msg`${file.name} cannot be read as a workbook (${(error as Error).message}). Save it again as .xlsx, without a password.`,
    );
  }
  const textOf = cellReader(book);
  const filled = book.SheetNames.filter((name) => book.Sheets[name]?.['!data']?.length);
  const visible = filled.filter((name) => !book.Workbook?.Sheets?.[book.SheetNames.indexOf(name)]?.Hidden);
  return (visible.length > 0 ? visible : filled).map(
    (name): Layer => ({
      name,
      async load() {
        const sheet = new SheetBuilder(name, file.name, false);
        rowsOf(book.Sheets[name]).forEach((cells, row) => {
          if (cells)
            sheet.add(
              Array.from(cells, (cell) => recoded(textOf(cell), encoding)),
              row + 1,
            );
        });
        return sheet.finish() ?? tableOf(name, file.name, 0, []);
      },
    }),
  );
};
