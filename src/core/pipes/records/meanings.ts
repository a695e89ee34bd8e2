import { descendingOrder, indicesWhere, sum, sumBy } from '../../numeric/arrays';
import { noCategories, readCategories } from '../../table/categories';
import { meaningKey, type Question } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { RowSieve } from '../../table/row-filter';
import type { Column } from '../../table/table';
import { keyOf, labelOf } from '../../table/text';
import { counted, type Message, msg, quoted } from '../../wording/message';
import { type Guess, guessMeanings } from './guess-meanings';
import { MEANING_LABELS, MEANING_SCHEMES, type Meaning, type MeaningScheme } from './meaning-schemes';

/** One of a column's distinct values, and what it is taken to mean. */
export interface ValueMeaning extends Guess {
  label: string;
  count: number;
  /** Whether the user said so. */
  stated: boolean;
}

type RowTest = (row: number) => boolean;

// These were chosen by judgement.

/** So many values get a finding each. Any others share one, since a column of free text has thousands. */
const MOST_FINDINGS = 6;
/** Thin evidence may not set aside this share of a table unasked, if that is also this many rows. */
const LARGE_SHARE = 0.2;
const LEAST_ROWS_TO_ASK = 10;

/** What each value of a status, type or cause means: as the user has said, or else as guessed. */
export class ColumnMeanings {
  readonly values: ValueMeaning[];
  readonly scheme: MeaningScheme;
  /** For each row, its place in `values`, or -1 if the cell is empty. */
  private readonly codes: Int32Array;

  constructor(
    private readonly reader: TableReader,
    kind: string,
    private readonly role: string,
    private readonly column: Column | undefined,
  ) {
    this.scheme = MEANING_SCHEMES[kind][role];
    const { codes, labels } = column ? readCategories(column) : noCategories(reader.table.rowCount);
    const counts = sumBy(codes, labels.length);
    const stated = this.statedMeanings();
    this.codes = codes;
    this.values = guessMeanings(labels, this.scheme).map((guess, at) => {
      const value = { label: labels[at], count: counts[at] };
      const meaning = stated.get(keyOf(value.label));
      if (meaning) return { ...value, meaning, thin: false, overruled: false, known: true, stated: true };
      return { ...value, ...guess, stated: false };
    });
  }

  at(row: number): ValueMeaning | undefined {
    return this.values[this.codes[row]];
  }

  means(row: number, meaning: Meaning): boolean {
    return this.at(row)?.meaning === meaning;
  }

  has(meaning: Meaning): boolean {
    return this.values.some((value) => value.meaning === meaning);
  }

  /** Sets aside the rows that pass the test, with a finding for each value. `reason` is given the quoted value. */
  setAside(sieve: RowSieve, reason: (value: string) => Message, test: RowTest): void {
    this.eachValue(sieve, test, (value, rows, alternatives) => sieve.setAside(reason(value), rows, alternatives));
  }

  /** As `setAside`, for rows that stay in use. */
  remark(sieve: RowSieve, text: (value: string) => Message, test: RowTest): void {
    this.eachValue(sieve, test, (value, rows, alternatives) =>
      sieve.remark('assumed', text(value), rows, alternatives),
    );
  }

  /** As `remark`, where nothing is amiss with the rows, so that they are not listed among the problems. */
  note(sieve: RowSieve, text: (value: string) => Message, test: RowTest): void {
    this.eachValue(sieve, test, (value, _rows, alternatives) => this.reader.note(text(value), alternatives));
  }

  /** Asks about the commonest value, if thin evidence would set aside many rows. The test finds all that would go. */
  askIfThin(sieve: RowSieve, test: RowTest): void {
    const counts = this.countsAmong(sieve, (row) => test(row) && !!this.at(row)?.thin);
    if (sum(counts) < Math.max(LEAST_ROWS_TO_ASK, LARGE_SHARE * this.codes.length)) return;
    const [commonest] = descendingOrder(counts);
    const { label } = this.values[commonest];
    const text = msg`${this.column?.name ?? ''} is ${quoted([label])} in ${counted(counts[commonest], 'row')}, which would be set aside on thin evidence. What does it mean?`;
    this.reader.questions.push(this.question(label, text, this.scheme.meanings));
  }

  /** By each value's key, so that a meaning outlasts a change of letter case in the next export. */
  private statedMeanings(): Map<string, Meaning | undefined> {
    const prefix = meaningKey(this.role, '');
    const own = Object.entries(this.reader.mapping.meanings ?? {}).filter(([key]) => key.startsWith(prefix));
    return new Map(
      own.map(([key, given]) => [
        keyOf(labelOf(key.slice(prefix.length))),
        this.scheme.meanings.find((meaning) => meaning === given),
      ]),
    );
  }

  private countsAmong(sieve: RowSieve, test: RowTest): Float64Array {
    const { codes, values } = this;
    const counts = new Float64Array(values.length);
    for (const row of indicesWhere(codes.length, (row) => codes[row] >= 0 && sieve.keeps(row) && test(row)))
      counts[codes[row]]++;
    return counts;
  }

  private question(label: string, text: Message, meanings: Meaning[]): Question {
    const choices = meanings.map((answer) => ({ answer, label: MEANING_LABELS[answer] }));
    return { topic: 'meaning', column: meaningKey(this.role, label), text, choices };
  }

  /** Visits the values of the rows that pass the test, the commonest first. */
  private eachValue(
    sieve: RowSieve,
    test: RowTest,
    visit: (quotedValue: string, rows: RowTest, alternatives?: Question) => void,
  ): void {
    const counts = this.countsAmong(sieve, test);
    const present = [...descendingOrder(counts)].filter((code) => counts[code] > 0);
    for (const code of present.slice(0, MOST_FINDINGS)) {
      const { label, meaning } = this.values[code];
      const others = this.scheme.meanings.filter((other) => other !== meaning);
      const alternatives = this.question(label, msg`What does ${quoted([label])} mean?`, others);
      visit(quoted([label]), (row) => this.codes[row] === code && test(row), alternatives);
    }
    const rest = new Set(present.slice(MOST_FINDINGS));
    const labels = [...rest].map((code) => this.values[code].label);
    if (rest.size > 0) visit(quoted(labels), (row) => rest.has(this.codes[row]) && test(row));
  }
}
