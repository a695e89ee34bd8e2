import { InputError } from '../errors';
import { counted, msg } from '../wording/message';
import { findHeader } from './header';
import { checkTableSize } from './limits';
import { distinctNames, type Table, TextColumnBuilder } from './table';
import { unaccented } from './text';

/** How many rows are held back to find the header in: those that header.ts searches, and as many again below them. */
const LOOKAHEAD = 80;
const ROWS_PER_SIZE_CHECK = 1024;
/** The first cell of a row of totals, without accents. */
const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum|summe|tong(?: cong| so)?|cong|合计|总计|小计)(?: ?[:(].*)?$|^(?:(?:grand |sub-? ?)?total|tong cong) |[^ ] total$/;
/** A quick test that spares most rows the work of removing accents for TOTAL. */
const MAY_BE_TOTAL = /tal|^\s*[sctSCT合总小]/i;
/** A cell that is blank, a ruled line or a Markdown fence. */
const RULE = /^([-=_*+\s]*|```\w*)$/;

const LEFT_OUT = {
  title: (count: number) => counted(count, 'title row'),
  totals: (count: number) => counted(count, 'totals row'),
  'repeated header': (count: number) => counted(count, 'repeated header row'),
  footnote: (count: number) => counted(count, 'footnote row'),
};

/** Turns the rows of a CSV file or a worksheet into a table, leaving out what people put around their data. */
export class SheetBuilder {
  /** Until the header is found, the first rows. After that, the rows that may turn out to be footnotes. */
  private waiting: { cells: string[]; line: number }[] = [];
  private header?: { names: string[]; cells: string[] };
  private readonly columns: TextColumnBuilder[] = [];
  private readonly lines: number[] = [];
  private readonly misaligned: number[] = [];
  private readonly leftOut = { title: 0, totals: 0, 'repeated header': 0, footnote: 0 };
  private line = 0;

  /** In a `delimited` file a surplus cell means a stray separator; in a worksheet it is just a remark in the margin. */
  constructor(
    private readonly name: string,
    private readonly file: string,
    private readonly delimited: boolean,
  ) {}

  add(cells: string[], line = this.line + 1): void {
    this.line = line;
    if (cells.every((cell) => RULE.test(cell))) return;
    if (this.header) {
      this.addBelowHeader(cells, line);
      return;
    }
    this.waiting.push({ cells, line });
    if (this.waiting.length === LOOKAHEAD) this.start();
  }

  /** Null if the sheet is blank. */
  finish(): Table | null {
    if (!this.header && this.waiting.length === 0) return null;
    const { names } = this.header ?? this.start();
    this.leftOut.footnote = this.waiting.length;
    const columns = distinctNames(this.columns.map((_, at) => names[at] ?? ''))
      .map((name, at) => this.columns[at].finish(name))
      .filter(({ name, values }) => !/^column_\d+$/.test(name) || values.some((value) => value.trim() !== ''));
    return {
      name: this.name,
      files: [{ name: this.file, firstRow: 0 }],
      rowCount: this.lines.length,
      lines: new Int32Array(this.lines),
      columns,
      misaligned: new Int32Array(this.misaligned),
      notes: Object.entries(this.leftOut).flatMap(([kind, count]) =>
        count > 0 ? [msg`Left out ${LEFT_OUT[kind as keyof typeof LEFT_OUT](count)}.`] : [],
      ),
    };
  }

  private start(): { names: string[] } {
    const rows = this.waiting;
    checkTableSize(this.file, 0, Math.max(...rows.map(({ cells }) => cells.length)));
    // Four control characters in a row are the sign of a binary file.
    if (rows.some(({ cells }) => cells.some((cell) => /\p{Cc}{4}/u.test(cell.replace(/\s/g, ''))))) {
      throw new InputError(
        msg`${this.file} is not a text table. Export it again as CSV, or give it its true extension.`,
      );
    }
    const { names, row, firstData } = findHeader(rows.map(({ cells }) => cells));
    this.header = { names, cells: rows[row].cells };
    this.leftOut.title = row;
    this.waiting = [];
    this.widen(names.length);
    for (const { cells, line } of rows.slice(firstData)) this.addBelowHeader(cells, line);
    return this.header;
  }

  private addBelowHeader(cells: string[], line: number): void {
    const header = this.header?.cells ?? [];
    const first = cells.findIndex((cell) => cell !== '');
    const lead = cells[first];
    if (lead === header[first] && cells.every((cell, at) => cell === (header[at] ?? '')))
      this.leftOut['repeated header']++;
    else if (MAY_BE_TOTAL.test(lead) && TOTAL.test(unaccented(lead))) this.leftOut.totals++;
    // A lone phrase is a footnote if no record follows it.
    else if (header.length > 1 && /\S\s+\S/.test(lead) && cells.every((cell, at) => at === first || cell === ''))
      this.waiting.push({ cells, line });
    else {
      if (this.waiting.length > 0) for (const held of this.waiting.splice(0)) this.addRecord(held.cells, held.line);
      this.addRecord(cells, line);
    }
  }

  private addRecord(cells: string[], line: number): void {
    const { columns } = this;
    if (cells.length > columns.length && cells.some((cell, at) => at >= columns.length && cell.trim() !== '')) {
      if (this.delimited) this.misaligned.push(this.lines.length);
      else this.widen(cells.length);
    }
    for (let at = 0; at < columns.length; at++) columns[at].add(cells[at] ?? '');
    this.lines.push(line);
    if (this.lines.length % ROWS_PER_SIZE_CHECK === 1) checkTableSize(this.file, this.lines.length, columns.length);
  }

  private widen(width: number): void {
    while (this.columns.length < width) {
      const column = new TextColumnBuilder();
      for (const _ of this.lines) column.add('');
      this.columns.push(column);
    }
  }
}
