import { z } from 'zod';
import { InputError } from '../errors';
import { KINDS } from '../import/kinds';
import type { Reading } from '../import/reading';
import { unpack } from '../packed';
import { inlineRunner, type Runner } from '../runner';
import type { Table } from '../table/table';
import { msg } from '../wording/message';
import { validate } from '../wording/validation';
import type { Analysis, ResultOf } from './analysis';
import { RunContext } from './context';
import { Graph } from './graph';
import { type Outcome, verifiedOutcome } from './outcome';
import { OpenDatasets, SourceTables } from './source-tables';
import type { Workspace } from './workspace';

/** What a thread keeps from one engine to the next. */
export class EngineCache {
  readonly datasets = new OpenDatasets();
  /** The latest of each analysis, finished or under way. */
  readonly outcomes = new Map<string, { basis: string; outcome: Promise<Outcome> }>();
}

export interface EngineOptions {
  runner?: Runner;
  cache?: EngineCache;
  /** Called once for each kind of table, as soon as it has been read. */
  onReading?(reading: Reading): void;
}

export type TableNameOf<Defined extends Analysis> = keyof NonNullable<Defined['tables']> & string;
export type ExportOptionsOf<Defined extends Analysis> = z.input<NonNullable<Defined['exportOptions']>>;

/**
 * Gives any analysis's current result: from memory, from the workspace's cache, or by running it with what it needs.
 * It never changes the workspace.
 *
 * @example
 * const { forecast } = await new Engine(workspace).result(riskAnalysis);
 */
export class Engine {
  readonly runner: Runner;
  readonly sources: SourceTables;
  private readonly cache: EngineCache;
  private readonly onReading: EngineOptions['onReading'];
  private readonly announced = new Set<string>();

  constructor(
    readonly workspace: Workspace,
    { runner = inlineRunner(), cache = new EngineCache(), onReading }: EngineOptions = {},
  ) {
    this.runner = runner;
    this.cache = cache;
    this.onReading = onReading;
    this.sources = new SourceTables(workspace, runner, cache.datasets);
  }

  async result<Defined extends Analysis>(analysis: Defined): Promise<ResultOf<Defined>> {
    const { result } = await this.outcome(analysis);
    return result as ResultOf<Defined>;
  }

  async outcome(analysis: Analysis): Promise<Outcome> {
    const graph = new Graph(this.workspace.contents);
    const basis = graph.basis(analysis);
    const { outcomes } = this.cache;
    let known = outcomes.get(analysis.name);
    if (known?.basis !== basis) {
      known = { basis, outcome: this.loadOrRun(analysis, graph) };
      outcomes.set(analysis.name, known);
    }
    try {
      return await known.outcome;
    } catch (error) {
      if (outcomes.get(analysis.name) === known) outcomes.delete(analysis.name);
      throw error;
    }
  }

  /** One of the analysis's tables, worded in the active locale. */
  table<Defined extends Analysis>(
    analysis: Defined,
    name: TableNameOf<Defined>,
    options?: ExportOptionsOf<Defined>,
  ): Promise<Table> {
    return this.export(analysis, analysis.tables, name, options);
  }

  /** One of the analysis's files that are not tables, such as a PDF. */
  file<Defined extends Analysis>(
    analysis: Defined,
    extension: string,
    options?: ExportOptionsOf<Defined>,
  ): Promise<Uint8Array> {
    return this.export(analysis, analysis.files, extension, options);
  }

  private async export<Content>(
    analysis: Analysis,
    exporters: Record<
      string,
      (result: unknown, options: unknown, context: RunContext) => Content | Promise<Content>
    > = {},
    name: string,
    given: unknown,
  ): Promise<Content> {
    if (!Object.hasOwn(exporters, name)) throw new InputError(msg`There is no export "${name}".`);
    const { value: options, problem } = validate(analysis.exportOptions ?? z.unknown(), given ?? {});
    if (problem) throw new InputError(problem);
    const result = await this.result(analysis);
    const context = new RunContext(this, new Graph(this.workspace.contents), analysis, true);
    const outcome = await context.run(() => exporters[name](result, options, context));
    this.announce(outcome);
    return outcome.result;
  }

  private async loadOrRun(analysis: Analysis, graph: Graph): Promise<Outcome> {
    const stored = await this.load(analysis, graph);
    if (stored) return stored;
    const context = new RunContext(this, graph, analysis);
    const outcome = await context.run(() => analysis.run(context));
    this.announce(outcome);
    return outcome;
  }

  /** A stored result is only a cache, so one that is missing or damaged is no error. */
  private async load(analysis: Analysis, graph: Graph): Promise<Outcome | undefined> {
    const entry = graph.stored(analysis);
    if (!entry || !graph.isCurrent(analysis)) return undefined;
    const bytes = await this.workspace.readBlob(entry.blob).catch(() => undefined);
    const verified = bytes && verifiedOutcome(analysis, entry, bytes);
    return verified && unpack<Outcome>(verified);
  }

  private announce({ readings }: Outcome): void {
    for (const kind of KINDS) {
      const reading = readings[kind];
      if (!reading || this.announced.has(kind)) continue;
      this.announced.add(kind);
      this.onReading?.(reading);
    }
  }
}
