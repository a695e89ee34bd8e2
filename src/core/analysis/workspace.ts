import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { InputFile } from '../formats/format';
import { KINDS, type Kind } from '../import/kinds';
import { blobField, textField } from '../settings-fields';
import { TOPICS } from '../table/mapping';

export const kindSchema = z.enum(KINDS);

/** A file as it was given, kept under the SHA-256 of its bytes. */
export const storedFileSchema = z.object({ name: textField, blob: blobField, size: z.int() });
export type StoredFile = z.infer<typeof storedFileSchema>;

/** One sheet or layer of a file, as a kind of table. `files` are the file and its companions. */
export const sourceSchema = z.object({
  kind: kindSchema,
  files: z.array(storedFileSchema).min(1),
  /** By default, the first. */
  layer: textField.optional(),
  encoding: textField.optional(),
  crs: z.string().max(20_000).optional(),
  /** What it does to the earlier sources of its kind. By default, its content decides. */
  update: z.enum(TOPICS['later-file']).optional(),
});
export type Source = z.infer<typeof sourceSchema>;

/** Every correction that the user can make to how one kind of table is read. */
export const correctionsSchema = z.object({
  roles: z.record(textField, textField.nullable()).optional(),
  answers: z.record(textField, textField).optional(),
  filters: z.array(z.object({ column: textField, values: z.array(textField), exclude: z.boolean() })).optional(),
  meanings: z.record(textField, textField).optional(),
  materials: z.record(textField, textField).optional(),
  inputs: z.array(textField).max(20).optional(),
  moves: z.record(textField, textField.nullable()).optional(),
  recordsFrom: z.iso.date().optional(),
});
export type Corrections = z.infer<typeof correctionsSchema>;

/** The files that are not tables. A workspace has at most one of each. */
export const ATTACHMENTS = ['savedModel', 'labModel', 'logo', 'basemap'] as const;
export type Attachment = (typeof ATTACHMENTS)[number];

/** A cached result. `basis` is a hash of everything that it was computed from. */
export const resultEntrySchema = z.object({ blob: blobField, version: z.int(), basis: blobField });
export type ResultEntry = z.infer<typeof resultEntrySchema>;

/** A record in an analysis's history. */
export const historyEntrySchema = z.object({
  blob: blobField,
  group: textField,
  /** The tables that it was made from, where that is known, and a hash of them with their corrections. */
  data: z.object({ kinds: z.array(kindSchema), hash: blobField }).optional(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

/** Everything in a workspace but the bytes. */
export interface Contents extends Partial<Record<Attachment, StoredFile>> {
  sources: Source[];
  mappings: Partial<Record<Kind, Corrections>>;
  /** By group. Each analysis checks its own groups, and fills in their defaults. */
  settings: Record<string, unknown>;
  /** By analysis, the latest first. Unlike results, these cannot be made again. */
  histories: Record<string, HistoryEntry[] | undefined>;
  /** By analysis. Null stands for a result that was made once and is no longer there. */
  results: Record<string, ResultEntry | null | undefined>;
}

/** What the engine works on: a stored project, or files and settings held in memory. */
export interface Workspace {
  contents: Contents;
  readBlob(blob: string): Promise<Uint8Array>;
}

export function sha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

export function sourcesOf({ sources }: Pick<Contents, 'sources'>, kinds: readonly Kind[]): Source[] {
  return sources.filter(({ kind }) => kinds.includes(kind));
}

export async function readStoredFile(workspace: Workspace, { name, blob }: StoredFile): Promise<InputFile> {
  return { name, bytes: await workspace.readBlob(blob) };
}
