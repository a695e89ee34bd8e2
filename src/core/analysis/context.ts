import { InputError } from '../errors';
import type { InputFile } from '../formats/format';
import { KINDS, type Kind, missingKind } from '../import/kinds';
import { readingOf } from '../import/reading';
import { stackTables } from '../intake/stack';
import { placeJoined } from '../pipes/records/join/shapes';
import type { Runner } from '../runner';
import type { SavedFormat } from '../saved-format';
import { TableReader } from '../table/reader';
import type { Table } from '../table/table';
import type { Message } from '../wording/message';
import type { Analysis, Context, HistoryRecord, Producer } from './analysis';
import type { Graph } from './graph';
import { recordsOf } from './history';
import type { Outcome } from './outcome';
import type { SourceTables } from './source-tables';
import { TableQuestion } from './table-question';
import type { StoredFile } from './workspace';
import { type Attachment, type Corrections, readStoredFile, sourcesOf, type Workspace } from './workspace';

/** What a context draws on. */
export interface Services {
  workspace: Workspace;
  runner: Runner;
  sources: SourceTables;
  outcome(analysis: Analysis): Promise<Outcome>;
}

/** One run's view of the workspace. It keeps account of what was read, and refuses what the analysis did not declare. */
export class RunContext implements Context<Record<string, unknown>> {
  readonly settings: Record<string, unknown>;
  readonly runner: Runner;
  private readonly readers = new Map<Kind, TableReader>();
  private readonly used = new Map<Analysis, Outcome>();

  /** @param exporting An export is never cached, so it may read anything. */
  constructor(
    private readonly services: Services,
    private readonly graph: Graph,
    private readonly analysis: Analysis,
    private readonly exporting = false,
  ) {
    this.settings = graph.resolve(analysis).settings;
    this.runner = services.runner;
  }

  has(kind: Kind): boolean {
    return this.sources(kind).length > 0;
  }

  require(...kinds: Kind[]): void {
    const missing = kinds.find((kind) => !this.has(kind));
    if (missing) throw new InputError(missingKind(missing));
  }

  corrections(kind: Kind): Corrections {
    return (this.has(kind) && this.services.workspace.contents.mappings[kind]) || {};
  }

  async tables(kind: Kind): Promise<Table[]> {
    const tables = [];
    for (const source of this.sources(kind)) {
      const table = await this.services.sources.table(source);
      tables.push(kind === 'joined' ? await placeJoined(table, this.corrections(kind), source.crs) : table);
    }
    return tables;
  }

  sourceFiles(kind: Kind): StoredFile[] {
    return this.sources(kind).map(({ files }) => files[0]);
  }

  read(file: StoredFile): Promise<InputFile> {
    return readStoredFile(this.services.workspace, file);
  }

  async reader(kind: Kind, tables?: Table[]): Promise<TableReader> {
    this.require(kind);
    const corrections = this.corrections(kind);
    const reader = new TableReader(stackTables(kind, tables ?? (await this.tables(kind)), corrections), corrections);
    this.track(kind, reader);
    return reader;
  }

  track(kind: Kind, reader: TableReader): void {
    this.readers.set(kind, reader);
  }

  async attachment(name: Attachment): Promise<InputFile | undefined> {
    this.checkDeclared(name, this.graph.resolve(this.analysis).attachments);
    const file = this.services.workspace.contents[name];
    return file && this.read(file);
  }

  async result<Result>(wanted: Producer<Result>): Promise<Awaited<Result>> {
    const { needs } = this.graph.resolve(this.analysis);
    this.checkDeclared(
      wanted.name,
      needs.map(({ name }) => name),
    );
    const outcome = await this.services.outcome(wanted as Analysis);
    this.used.set(wanted as Analysis, outcome);
    return outcome.result as Awaited<Result>;
  }

  async optionalResult<Result>(wanted: Producer<Result>): Promise<{ result?: Awaited<Result>; refusal?: Message }> {
    const { analyses, optionalAnalyses } = this.graph.resolve(this.analysis);
    const isWanted = ({ name }: Analysis) => name === wanted.name;
    if (analyses.some(isWanted)) return { result: await this.result(wanted) };
    if (!optionalAnalyses.some(isWanted)) return {};
    try {
      return { result: await this.result(wanted) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { refusal: error.description };
    }
  }

  history<Kept>(wanted: { name: string; history?: { format: SavedFormat<Kept> } }): HistoryRecord<Kept>[] {
    const { histories } = this.graph.resolve(this.analysis);
    this.checkDeclared(
      wanted.name,
      histories.map(({ name }) => name),
    );
    return recordsOf(this.services.workspace, wanted);
  }

  provenance() {
    const readings = this.readings();
    return {
      readings: KINDS.flatMap((kind) => readings[kind] ?? []),
      files: this.graph.filesRead([...this.used.keys()]),
    };
  }

  /** Does the work, and refuses its result if that rests on a guess. */
  async run<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
    let result: Result;
    try {
      result = await work();
    } finally {
      // An open question may be the very cause of a failure, so it takes the failure's place.
      this.requireAnswers();
    }
    const inherited = [...this.used.values()].flatMap(({ bases }) => Object.entries(bases));
    const bases = { ...Object.fromEntries(inherited), [this.analysis.name]: this.graph.basis(this.analysis) };
    return { result, bases, readings: this.readings() };
  }

  private requireAnswers(): void {
    for (const [kind, { questions }] of this.readers)
      if (questions.length > 0) throw new TableQuestion({ kind, question: questions[0] });
  }

  /** Where a kind was read more than once, the first reading stands. */
  private readings(): Outcome['readings'] {
    const inherited = [...this.used.values()].flatMap(({ readings }) => Object.entries(readings));
    const own = [...this.readers].map(([kind, reader]) => [kind, readingOf(reader)]);
    return Object.fromEntries([...inherited, ...own].reverse());
  }

  private sources(kind: Kind) {
    this.checkDeclared(kind, this.graph.resolve(this.analysis).tables);
    return sourcesOf(this.services.workspace.contents, [kind]);
  }

  /** A result that read more than it declared would not be made again when that changed. */
  private checkDeclared(input: string, declared: string[]): void {
    if (this.exporting || declared.includes(input)) return;
    throw new Error(`The analysis ${this.analysis.name} reads ${input}, which is not among its inputs.`);
  }
}
