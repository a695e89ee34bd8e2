import { indicesWhere } from '../numeric/arrays';
import type { Message } from '../wording/message';
import { msg, quoted } from '../wording/message';
import { parseDate } from './dates';
import { quotedCells } from './findings';
import type { Question } from './mapping';
import type { TableReader } from './reader';
import { findColumn } from './roles';
import { asText, type Column, cellText } from './table';
import { keyOf, labelOf } from './text';

/** A test of rows by their cell's label, run once for each distinct cell. */
export function whereLabel(column: Column | undefined, test: (label: string) => boolean): (row: number) => boolean {
  if (!column) return () => false;
  const { codes, values } = asText(column);
  const passes = values.map((value) => test(labelOf(value)));
  return (row) => passes[codes[row]];
}

export function whereAmong(column: Column | undefined, values: readonly string[]): (row: number) => boolean {
  const keys = new Set(values.map((value) => keyOf(labelOf(value))));
  return whereLabel(column, (label) => keys.has(keyOf(label)));
}

/** Tracks which rows are still in use. A row is set aside once, under the first reason that applies to it. */
export class RowSieve {
  private readonly aside: Uint8Array;

  /** Starts with the rows that are misaligned or that the user's filters leave out. */
  constructor(private readonly reader: TableReader) {
    const { table, mapping } = reader;
    this.aside = new Uint8Array(table.rowCount);
    const misaligned = new Set(table.misaligned);
    this.setAside(msg`It has more cells than the header; put quotes around any value that holds the separator`, (row) =>
      misaligned.has(row),
    );
    for (const { column: name, values, exclude } of mapping.filters ?? []) {
      const column = findColumn(table, name);
      const among = whereAmong(column, values);
      if (column)
        this.setAside(
          exclude
            ? msg`Filtered out: ${column.name} is ${quoted(values)}`
            : msg`Filtered out: ${column.name} is not ${quoted(values)}`,
          (row) => among(row) === exclude,
        );
      else reader.note(msg`The filter on ${name} is not applied, since there is no such column`);
    }
  }

  keeps(row: number): boolean {
    return this.aside[row] === 0;
  }

  /** Gives how many rows it set aside. */
  setAside(reason: Message, test: (row: number) => boolean, alternatives?: Question): number {
    const rows = this.reader.find('set aside', reason, (row) => this.keeps(row) && test(row), alternatives);
    for (const row of rows) this.aside[row] = 1;
    return rows.length;
  }

  /** Sets aside the rows with no time, quoting the cells of `column` that could not be read. */
  setAsideUndated(column: Column, times: Float64Array): void {
    const isUndated = (row: number) => Number.isNaN(times[row]);
    this.setAsideUnreadable(column, msg`a date`, (row) => isUndated(row) && parseDate(cellText(column, row)) !== null);
    this.setAside(msg`It has no date`, isUndated);
  }

  /** Sets aside the rows that pass the test and have something in `column`, which is not `what` it should be. */
  setAsideUnreadable(column: Column, what: Message, test: (row: number) => boolean): void {
    const isUnreadable = (row: number) => test(row) && labelOf(cellText(column, row)) !== '';
    const cells = quotedCells(column, this.kept().filter(isUnreadable));
    this.setAside(msg`${column.name} is not ${what} (${cells})`, isUnreadable);
  }

  /** Reports on rows that stay in use. */
  remark(
    effect: 'assumed' | 'noted',
    text: Message,
    test: (row: number) => boolean,
    alternatives?: Question,
  ): Int32Array {
    return this.reader.find(effect, text, (row) => this.keeps(row) && test(row), alternatives);
  }

  /** Whether the user has chosen for themselves which of this column's values to keep. */
  isFiltered(column: Column | undefined): boolean {
    const { table, mapping } = this.reader;
    return mapping.filters?.some((filter) => findColumn(table, filter.column) === column) ?? false;
  }

  kept(): Int32Array {
    return indicesWhere(this.aside.length, (row) => this.keeps(row));
  }
}
