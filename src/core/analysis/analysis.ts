// What an analysis is. Each is defined once, beside its domain code, and listed in list.ts.
import type { z } from 'zod';
import type { InputFile } from '../formats/format';
import type { Kind } from '../import/kinds';
import type { Reading } from '../import/reading';
import type { Runner, Task } from '../runner';
import type { SavedFormat } from '../saved-format';
import type { TableReader } from '../table/reader';
import type { Table } from '../table/table';
import type { Message } from '../wording/message';
import type { FieldLabels } from '../wording/validation';
import type { Attachment, Corrections, HistoryEntry, StoredFile } from './workspace';

/** A schema for each group of settings, by the name that a project stores it under. Analyses may share a group. */
export type SettingsSchemas = Record<string, z.ZodType>;
export type SettingsOf<Schemas> = { [Group in keyof Schemas]: z.output<Schemas[Group]> };

/** All that a result may depend on, beside its settings. Reading anything else is an error. */
export interface Inputs {
  tables?: Kind[];
  attachments?: Attachment[];
  analyses?: Analysis[];
  /** Analyses that it can do without, if their input is refused. */
  optionalAnalyses?: Analysis[];
  /** Analyses whose histories it reads. */
  histories?: Analysis[];
}

/** What of each result is the user's data, to be kept after the result has been replaced. */
export interface History<Result, Kept> {
  format: SavedFormat<Kept>;
  recordOf(result: Result): Kept;
  /** By default, all the records are in one group. */
  groupOf?(record: Kept): string;
  /** How many of each group's latest records are kept. */
  most: number;
}

export interface HistoryRecord<Kept> extends HistoryEntry {
  read(): Promise<Kept>;
}

/** An analysis, seen only as the maker of its result. */
export interface Producer<Result = unknown> {
  name: string;
  run(context: never): Result;
}

/** An analysis's only way to the workspace. */
export interface Context<Settings = unknown> {
  settings: Settings;
  runner: Runner;
  has(kind: Kind): boolean;
  /** Stops with a message for the user, unless there is a file of each kind. */
  require(...kinds: Kind[]): void;
  corrections(kind: Kind): Corrections;
  /** One for each source of the kind. */
  tables(kind: Kind): Promise<Table[]>;
  /** The first file of each source of the kind, for one that is needed whole and not as a table. */
  sourceFiles(kind: Kind): StoredFile[];
  read(file: StoredFile): Promise<InputFile>;
  /** A tracked reader of `tables` stacked as one, which are by default all those of the kind. */
  reader(kind: Kind, tables?: Table[]): Promise<TableReader>;
  /** Has the reader's findings reported with the result, and its open questions stop the analysis. */
  track(kind: Kind, reader: TableReader): void;
  attachment(name: Attachment): Promise<InputFile | undefined>;
  result<Result>(analysis: Producer<Result>): Promise<Awaited<Result>>;
  /** Gives nothing for an analysis that is not among the inputs, and the reason for an optional one that was refused. */
  optionalResult<Result>(analysis: Producer<Result>): Promise<{ result?: Awaited<Result>; refusal?: Message }>;
  /** The latest first. */
  history<Kept>(analysis: { name: string; history?: { format: SavedFormat<Kept> } }): HistoryRecord<Kept>[];
  /** What the results asked for so far rest on. */
  provenance(): { readings: Reading[]; files: StoredFile[] };
}

/** Makes a file's content from a result. Unlike `run`, it may read anything, and words it in the active locale. */
type Exporter<Result, Options, Content> = {
  export(result: Result, options: Options, context: Context): Content | Promise<Content>;
}['export'];

export interface Analysis<
  Name extends string = string,
  Result = unknown,
  Schemas extends SettingsSchemas = SettingsSchemas,
  ViewSchemas extends SettingsSchemas = SettingsSchemas,
  Kept = unknown,
  Options extends z.ZodType = z.ZodType,
  TableName extends string = string,
> {
  name: Name;
  /** Raise it whenever the same inputs would give another result, in value or in shape. */
  version: number;
  /** Shown while it runs. */
  title: Message;
  settings?: Schemas;
  /** Blanks the parts of a shared group that this result does not depend on. */
  narrowSettings?(settings: SettingsOf<Schemas>): SettingsOf<Schemas>;
  /** Settings that change only how the result is shown. */
  viewSettings?: ViewSchemas;
  /** What the user knows the settings as, for when one is refused. */
  fieldLabels?: FieldLabels;
  inputs(settings: SettingsOf<Schemas>, has: (kind: Kind) => boolean): Inputs;
  /** For a step that is quick or not plain data. Its result stays in its thread, and is never stored. */
  transient?: boolean;
  /** The tasks that `run` spreads over threads. */
  tasks?: Task<never, unknown>[];
  run(context: Context<SettingsOf<Schemas>>): Result | Promise<Result>;
  history?: History<Result, Kept>;
  exportOptions?: Options;
  /** By name. Each can be written in any format for tables. */
  tables?: Record<TableName, Exporter<Result, z.output<Options>, Table>>;
  /** By extension. */
  files?: Record<string, Exporter<Result, z.output<Options>, Uint8Array>>;
}

/** Only infers the types. CONTRIBUTING.md has a whole example. */
export function defineAnalysis<
  const Name extends string,
  Result,
  Schemas extends SettingsSchemas = Record<never, never>,
  ViewSchemas extends SettingsSchemas = Record<never, never>,
  Kept = never,
  Options extends z.ZodType = z.ZodUndefined,
  TableName extends string = never,
>(
  analysis: Analysis<Name, Result, Schemas, ViewSchemas, Kept, Options, TableName>,
): Analysis<Name, Result, Schemas, ViewSchemas, Kept, Options, TableName> {
  return analysis;
}

export type ResultOf<Defined extends Producer> = Awaited<ReturnType<Defined['run']>>;
