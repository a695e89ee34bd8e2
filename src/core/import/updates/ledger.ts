import { sum } from '../../numeric/arrays';
import type { Mapping, Question } from '../../table/mapping';
import { TOPICS } from '../../table/mapping';
import { columnType } from '../../table/profile';
import type { Column, Table } from '../../table/table';
import { fileNames } from '../../table/table';
import { laterExport } from './age';
import type { Field } from './comparable';
import { fieldsOf, isEqual, rowKeys } from './comparable';
import { goneRows } from './gone';
import type { Shared } from './match-records';
import { isRowCounter, matchRecords } from './match-records';
import { contradictedReadings, meterQuestion } from './meters';
import { Pairing } from './pairing';
import type { ExportRules } from './rules';
import type { Update } from './update';

/** Follows which rows stand as the exports of one table are applied in turn. Rows are numbered on from one to the next. */
export class Ledger {
  readonly fields: Field[];
  /** The rows that stand, in the order of the whole list. */
  held: number[] = [];
  /** For a row that took another's place, that row, whose cells may fill its gaps; otherwise -1. */
  readonly predecessors: Int32Array;
  readonly questions: Question[] = [];
  /** The exports that look older than an earlier one, with that one's index. */
  readonly seemOlder: { table: Table; before: number }[] = [];
  /** The export that each row is from. */
  readonly exportOf: Int32Array;
  /** A corrected row keeps the place of the one that it corrects. */
  readonly places: Float64Array;

  /** Each export's key columns, where the rules give them. Finding them reads its dates, so it is done once. */
  private readonly keys?: Column[][];

  constructor(
    private readonly tables: Table[],
    private readonly rules: ExportRules,
    private readonly mapping: Mapping,
  ) {
    this.fields = fieldsOf(tables, rules, mapping);
    const { keyColumns } = rules;
    this.keys = keyColumns && tables.map((table) => keyColumns(table, mapping));
    this.exportOf = Int32Array.from(tables.flatMap(({ rowCount }, at) => new Array<number>(rowCount).fill(at)));
    this.predecessors = this.exportOf.map(() => -1);
    this.places = Float64Array.from(this.exportOf, (_, row) => row);
  }

  /** Applies the export at this index, which must be the next. */
  apply(at: number): Update {
    const table = this.tables[at];
    const first = sum(this.tables.slice(0, at).map(({ rowCount }) => rowCount));
    const newer = Array.from({ length: table.rowCount }, (_, row) => first + row);
    const shared = this.sharedWith(at);
    const pairing = new Pairing(this.held, newer);
    const id = this.match(pairing, shared, at);
    const stated =
      table.update ?? TOPICS['later-file'].find((answer) => answer === this.mapping.answers?.['later-file']);
    const gone = this.gone(pairing, shared, stated, id);

    const isGone = new Set(gone);
    const kept = pairing.unpairedOlder().filter((row) => !isGone.has(row));
    const inheritsCells = stated !== 'replaces' && (kept.length > 0 || this.lacksWhatMatters(pairing, at));
    const { unchanged, changed } = this.compare(pairing, shared, at);
    if (!stated && unchanged.length < newer.length) this.doubt(at, pairing, shared, unchanged);
    for (const [row, older] of pairing.olderOf) {
      if (inheritsCells) this.predecessors[row] = older;
      this.places[row] = this.places[older];
    }
    // An export that stands alone keeps its own order.
    if (kept.length === 0) for (const row of newer) this.places[row] = row;
    else this.placeLeadingRows(pairing);
    this.held = [...kept, ...newer].sort((a, b) => this.places[a] - this.places[b]);

    const corrections = changed + gone.length > 0 ? 'corrects' : 'extends';
    return {
      file: fileNames(table),
      effect: kept.length === 0 && !inheritsCells ? 'replaces' : corrections,
      added: newer.length - unchanged.length - changed,
      changed,
      unchanged: unchanged.length,
      gone: gone.length,
      kept: kept.length,
      idColumn: id?.[0].parts[at]?.name,
    };
  }

  /** Notes whether the export may be older than those before it, or of another meter. */
  private doubt(at: number, pairing: Pairing, shared: Shared, unchanged: number[]): void {
    const table = this.tables[at];
    const date = this.rules.form === 'register' ? undefined : shared.date;
    const before = date && laterExport(pairing, unchanged, date, this.exportOf);
    if (before !== undefined) this.seemOlder.push({ table, before });
    if (this.rules.form !== 'readings' || pairing.olderOf.size === 0) return;
    const keys = this.keys?.[at] ?? [];
    const readings = shared.compared.filter(({ parts }) => !keys.some((key) => key === parts[at]));
    const count = contradictedReadings(pairing, readings);
    const question = count > 0 && meterQuestion(table, this.tables.slice(0, at), count, this.mapping);
    if (question) this.questions.push(question);
  }

  /** New rows that come before the export's first known record go just before that record, and not at the end. */
  private placeLeadingRows({ newer, older, olderOf }: Pairing): void {
    const leading = newer.findIndex((row) => olderOf.has(row));
    if (leading <= 0) return;
    const end = this.places[newer[leading]];
    const previous = older.findLast((row) => this.places[row] < end);
    const start = previous === undefined ? end - 1 : this.places[previous];
    for (let at = 0; at < leading; at++) this.places[newer[at]] = start + ((end - start) * (at + 1)) / (leading + 1);
  }

  /** The row whose cell stands: this one or, where `hasCell` fails, the latest that it took the place of. */
  standingRow(row: number, hasCell: (row: number) => boolean): number {
    for (let from = row; from >= 0; from = this.predecessors[from]) if (hasCell(from)) return from;
    return row;
  }

  private standingValue({ values, parts, outlastsGaps }: Field, row: number): number {
    const hasCell = (from: number) =>
      outlastsGaps ? !Number.isNaN(values()[from]) : parts[this.exportOf[from]] !== undefined;
    return values()[this.standingRow(row, hasCell)];
  }

  /** Sorts the paired rows. One that only gives readings where there were none is neither, but added. */
  private compare({ olderOf }: Pairing, shared: Shared, at: number): { unchanged: number[]; changed: number } {
    const isReadings = this.rules.form === 'readings';
    const fields = isReadings ? this.fields.filter((field) => field.parts[at] && this.matters(field)) : shared.compared;
    const unchanged: number[] = [];
    let changed = 0;
    for (const [row, older] of olderOf) {
      const differing = fields.filter((field) => {
        const value = field.values()[row];
        return !(field.outlastsGaps && Number.isNaN(value)) && !isEqual(value, this.standingValue(field, older));
      });
      if (differing.length === 0) unchanged.push(row);
      else if (!isReadings || differing.some((field) => !Number.isNaN(this.standingValue(field, older)))) changed++;
    }
    return { unchanged, changed };
  }

  private matters(field: Field): boolean {
    return this.rules.onlyRolesMatter ? field.role !== undefined : !isRowCounter(field);
  }

  /** Whether the export lacks a column, or a reading, that the rows which it takes the place of had. */
  private lacksWhatMatters({ olderOf }: Pairing, at: number): boolean {
    const pairs = [...olderOf];
    const olderExports = [...new Set(pairs.map(([, older]) => this.exportOf[older]))];
    const hasLineage = pairs.some(([, older]) => this.predecessors[older] >= 0);
    return this.fields
      .filter((field) => this.matters(field))
      .some(({ parts, values, outlastsGaps }) => {
        if (!parts[at])
          return hasLineage ? parts.slice(0, at).some(Boolean) : olderExports.some((older) => parts[older]);
        if (!outlastsGaps) return false;
        return pairs.some(
          ([row, older]) => Number.isNaN(values()[row]) && (hasLineage || !Number.isNaN(values()[older])),
        );
      });
  }

  private sharedWith(at: number): Shared {
    const all = this.fields.filter(({ parts }) => parts[at] && parts.slice(0, at).some(Boolean));
    // A column with one value all through the export, such as the date on which it was made, says nothing of any row.
    const isStamp = ({ role, parts }: Field) => !role && isDateStamp(parts[at]);
    const content = all.filter((field) => !isRowCounter(field) && !isStamp(field));
    return {
      all,
      content,
      compared: content.filter((field) => this.matters(field)),
      date: all.find(({ role }) => role === 'date'),
    };
  }

  private match(pairing: Pairing, shared: Shared, at: number): Field[] | undefined {
    if (pairing.older.length === 0) return undefined;
    if (!this.keys) return matchRecords(pairing, shared, this.rules);
    const keys = new Set(this.keys.slice(0, at + 1).flat());
    const fields = this.fields.filter(({ parts }) => parts.some((part) => part && keys.has(part)));
    if (fields.length > 0) pairing.accept(pairing.candidates(rowKeys(fields)));
    return undefined;
  }

  private gone(pairing: Pairing, shared: Shared, stated: Table['update'], id?: Field[]): number[] {
    if (stated === 'replaces') return pairing.unpairedOlder();
    const gone = stated === 'adds' ? [] : goneRows(pairing, shared, this.rules, this);
    if (gone.length > 0 || !id || this.rules.form !== 'register') return gone;
    // A pipe that now comes in fewer pieces has lost the others.
    const ids = id[0].values();
    const exported = new Set(pairing.newer.map((row) => ids[row]).filter((value) => !Number.isNaN(value)));
    return pairing.unpairedOlder().filter((row) => exported.has(ids[row]));
  }
}

function isDateStamp(column: Column | undefined): boolean {
  return (
    column?.kind === 'text' && column.codes.length > 1 && column.values.length === 1 && columnType(column) === 'date'
  );
}
