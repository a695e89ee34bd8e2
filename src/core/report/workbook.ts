import { writeWorkbook } from '../formats/excel/write';
import { significant } from '../numeric/arrays';
import { distinctNames, numberColumn, type Table, tableOf, textColumn } from '../table/table';
import { t, translate } from '../wording/translate';
import type { ReportTable, Section } from './blocks';
import { SECTION_LABELS } from './settings';

/** Excel allows a sheet's name 31 letters, of which three are kept for telling repeated names apart. */
const LONGEST_NAME = 28;

function sheetOf({ title, headers, rows }: ReportTable): Table {
  const columns = headers.map((header, at) => {
    const cells = rows.map((row) => row[at]);
    return typeof cells[0] === 'string'
      ? textColumn(header, rows.length, (row) => String(cells[row]))
      : numberColumn(
          header,
          cells.map((cell) => (typeof cell === 'string' ? NaN : significant(cell.value))),
        );
  });
  return tableOf(title, '', rows.length, columns);
}

/** The report's words on one sheet, and each of its tables, whole, on another. */
export function writeReportWorkbook(sections: Section[]): Promise<Uint8Array> {
  const lines = sections.flatMap(({ name, blocks }) =>
    blocks.flatMap((block) =>
      'text' in block && block.tone !== 'heading' ? [[translate(SECTION_LABELS[name]), block.text]] : [],
    ),
  );
  const tables = sections.flatMap(({ name, blocks }) =>
    blocks.flatMap((block) => ('table' in block && name !== 'summary' ? block.table : [])),
  );
  const sheets = [{ title: t`Report`, headers: [t`Section`, t`Text`], rows: lines }, ...tables].map(sheetOf);
  const names = distinctNames(sheets.map(({ name }) => name.slice(0, LONGEST_NAME)));
  return writeWorkbook(sheets.map((sheet, at) => ({ ...sheet, name: names[at] })));
}
