import { takeShapes } from '../geometry/geometry';
import { gather } from '../numeric/arrays';
import type { TableReader } from '../table/reader';
import { fileOfRow, numberColumn, type Table, tableOf, textColumn, withSourceColumns } from '../table/table';
import { translate } from '../wording/translate';

/** A row for each finding about each row, with the row's own cells, for putting right at source. */
export function problemRows({ table, findings }: TableReader): Table {
  const rows = Int32Array.from(findings.flatMap((finding) => [...finding.rows]));
  const texts = new Map(findings.map((finding) => [finding, translate(finding.text)]));
  const about = findings.flatMap((finding) => Array.from(finding.rows, () => finding));
  const own = [
    textColumn('file', rows.length, (at) => fileOfRow(table, rows[at])),
    numberColumn('row', gather(table.lines, rows)),
    textColumn('effect', rows.length, (at) => about[at].effect),
    textColumn('finding', rows.length, (at) => texts.get(about[at]) ?? ''),
  ];
  return {
    ...tableOf(
      'problem_rows',
      '',
      rows.length,
      withSourceColumns(own, table, rows),
      table.geometry && takeShapes(table.geometry, rows),
    ),
    crs: table.crs,
  };
}
