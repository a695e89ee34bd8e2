import { z } from 'zod';
import type { Analysis } from '../../core/analysis/analysis';
import { Graph } from '../../core/analysis/graph';
import { withEntry } from '../../core/analysis/history';
import { settingsSchema } from '../../core/analysis/list';
import type { HistoryEntry, ResultEntry } from '../../core/analysis/workspace';
import {
  ATTACHMENTS,
  correctionsSchema,
  historyEntrySchema,
  kindSchema,
  resultEntrySchema,
  sourceSchema,
  storedFileSchema,
} from '../../core/analysis/workspace';
import { UPDATE_EFFECTS } from '../../core/import/updates/update';
import { nameField, textField } from '../../core/settings-fields';

export const FORMAT_VERSION = 2;

export const projectSourceSchema = sourceSchema.extend({
  id: z.uuid(),
  layer: textField,
  /** All those that the file has. */
  layers: z.array(textField),
});
export type ProjectSource = z.infer<typeof projectSourceSchema>;

const count = z.int().min(0);

/** One adding or removing of files: see undo.ts. */
const undoStepSchema = z.object({
  id: z.uuid(),
  added: z.array(z.uuid()),
  removed: z.array(z.object({ at: count, source: projectSourceSchema })),
  attachments: z.array(z.object({ name: z.enum(ATTACHMENTS), was: storedFileSchema.optional() })),
  settings: z.array(z.object({ group: z.string(), was: z.unknown().optional(), became: z.unknown().optional() })),
  updates: z.array(
    z.object({
      file: z.string(),
      effect: z.enum(UPDATE_EFFECTS),
      added: count,
      changed: count,
      unchanged: count,
      gone: count,
      kept: count,
      idColumn: z.string().optional(),
    }),
  ),
});
export type UndoStep = z.infer<typeof undoStepSchema>;

/** What project.json holds. A change that a default cannot cover needs a new format: see migrations/. */
export const projectSchema = z.object({
  format: z.literal(FORMAT_VERSION),
  id: z.uuid(),
  name: nameField,
  saved: z.iso.datetime(),
  /** Whether it was made from the sample town. */
  synthetic: z.boolean(),
  sources: z.array(projectSourceSchema),
  mappings: z.partialRecord(kindSchema, correctionsSchema),
  settings: settingsSchema,
  savedModel: storedFileSchema.optional(),
  labModel: storedFileSchema.optional(),
  logo: storedFileSchema.optional(),
  basemap: storedFileSchema.optional(),
  histories: z.record(z.string(), z.array(historyEntrySchema).optional()),
  results: z.record(z.string(), resultEntrySchema.nullish()),
  /** The latest first. */
  undo: z.array(undoStepSchema).default([]),
});
export type Project = z.infer<typeof projectSchema>;

export function emptyProject(name: string, synthetic: boolean): Project {
  const settings = settingsSchema.parse({});
  return {
    format: FORMAT_VERSION,
    id: '',
    name,
    saved: '',
    synthetic,
    sources: [],
    mappings: {},
    settings,
    histories: {},
    results: {},
    undo: [],
  };
}

export function blobsOf(project: Project): Set<string> {
  const items = [
    ...project.sources.flatMap(({ files }) => files),
    ...ATTACHMENTS.map((name) => project[name]),
    ...project.undo.flatMap(({ removed }) => removed.flatMap(({ source }) => source.files)),
    ...project.undo.flatMap(({ attachments }) => attachments.map(({ was }) => was)),
    ...Object.values(project.histories).flat(),
    ...Object.values(project.results),
  ];
  return new Set(items.flatMap((item) => item?.blob ?? []));
}

/** Stores a result, and adds its record to the analysis's history. */
export function withResult(project: Project, analysis: Analysis, entry: ResultEntry, record?: HistoryEntry): Project {
  const { name, history } = analysis;
  // A slow run from older settings must not displace one that is current.
  const graph = new Graph(project);
  const isOvertaken = graph.isCurrent(analysis) && entry.basis !== graph.basis(analysis);
  const results = isOvertaken ? project.results : { ...project.results, [name]: entry };
  if (!history || !record) return { ...project, results };
  const entries = withEntry(project.histories[name] ?? [], record, history.most);
  return { ...project, results, histories: { ...project.histories, [name]: entries } };
}
