import { z } from 'zod';
import { InputError } from '../../core/errors';
import { KINDS } from '../../core/intake/kinds';
import { DEFAULT_LAB_SETTINGS, LAB_MODEL_NAMES, MOST_LAYERS, MOST_NEURONS } from '../../core/lab/settings';
import { TRANSFERS } from '../../core/learn/network';
import { TRAINER_NAMES } from '../../core/learn/trainer-names';
import { MODEL_NAMES } from '../../core/pipes/models/list';
import { DEFAULT_BANDS, DEFAULT_RISK_SETTINGS, LONGEST_HORIZON } from '../../core/pipes/settings';
import { DEFAULT_ALERT, DEFAULT_QUALITY_SETTINGS, OUTLOOK_DAYS } from '../../core/quality/settings';
import { standardSchema } from '../../core/quality/standard-file';
import { costsSchema, currencySchema } from '../../core/renewal/cost-file';
import { DEFAULT_PLAN, MOST_YEARS } from '../../core/renewal/settings';
import { SECTION_NAMES } from '../../core/report/settings';
import {
  DEFAULT_SERIES_SETTINGS,
  DEFAULT_TOLERANCES,
  FORECASTER_NAMES,
  HOLIDAY,
  SPANS,
  type Span,
} from '../../core/series/settings';
import { DIAGNOSIS_TRAINER, structureSchema } from '../../core/structures/structure';
import { msg } from '../../core/wording/message';
import { rule } from '../../core/wording/validation';

export const FORMAT_VERSION = 1;

const text = z.string().max(2000);
const blob = z.string().regex(/^[0-9a-f]{64}$/);
const seed = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const trainer = z.enum(TRAINER_NAMES);

export const kindSchema = z.enum(KINDS);
export const nameSchema = z.string().trim().min(1).max(120);

/** A file as it was given, kept under the SHA-256 of its bytes. */
const storedFile = z.object({ name: text, blob, size: z.int() });

export const sourceSchema = z.object({
  id: z.uuid(),
  kind: kindSchema,
  files: z.array(storedFile).min(1),
  layer: text,
  layers: z.array(text),
  encoding: text.optional(),
  crs: z.string().max(20_000).optional(),
});

export const mappingSchema = z.object({
  roles: z.record(text, text.nullable()).optional(),
  answers: z.record(text, text).optional(),
  filters: z.array(z.object({ column: text, values: z.array(text), exclude: z.boolean() })).optional(),
  materials: z.record(text, text).optional(),
  inputs: z.array(text).max(20).optional(),
  moves: z.record(text, text.nullable()).optional(),
  recordsFrom: z.iso.date().optional(),
});

const planSchema = z.object({
  budget: z.number().min(0).optional(),
  unit: z.enum(['money', 'km']),
  years: z.int().min(1).max(MOST_YEARS),
  objective: z.enum(['cost', 'breaks']),
  least: z.number().min(0),
  most: z.number().positive(),
  period: z.int().min(1).max(100),
  discount: z.number().min(0).max(50),
  pinned: z.array(z.array(text)),
  excluded: z.array(text),
});

export const settingsSchema = z.object({
  risk: z.object({
    asOf: z.iso.date().optional(),
    horizon: z.number().positive().max(LONGEST_HORIZON),
    model: z.enum(MODEL_NAMES),
    hidden: z.int().min(1).max(100),
    trainer,
    seed,
  }),
  bands: z
    .array(z.number().positive())
    .length(DEFAULT_BANDS.length)
    .refine(
      (bands) => bands.every((band, at) => at === 0 || band > bands[at - 1]),
      rule(msg`Each risk class must begin above the last.`),
    ),
  sweep: z.object({
    hidden: z.tuple([z.int().min(1), z.int().max(500)]).refine(([least, most]) => least <= most),
    trainer,
    seed,
  }),
  quality: z
    .object({
      standard: text.optional(),
      siteStandards: z.record(text, text),
      standards: z.array(standardSchema).max(100),
      daily: z.enum(['worst', 'mean']),
      lead: z.int().min(1).max(OUTLOOK_DAYS),
      seed,
    })
    .default(DEFAULT_QUALITY_SETTINGS),
  series: z
    .object({
      span: z.enum(Object.keys(SPANS) as [Span]),
      from: z.iso.date().optional(),
      model: z.enum(FORECASTER_NAMES),
      holidays: z.array(z.string().regex(HOLIDAY)).max(5000),
      trainer,
      seed,
    })
    .default(DEFAULT_SERIES_SETTINGS),
  plan: planSchema.default(DEFAULT_PLAN),
  scenarios: z
    .array(z.object({ name: nameSchema, plan: planSchema }))
    .max(8)
    .default([]),
  costs: costsSchema.default({}),
  currency: currencySchema.default(''),
  report: z
    .object({ title: z.string().max(200), omit: z.array(z.enum(SECTION_NAMES)) })
    .default({ title: '', omit: [] }),
  structure: structureSchema.optional(),
  diagnosis: z.object({ trainer, seed }).default({ trainer: DIAGNOSIS_TRAINER, seed: 1 }),
  /** How many of the first frequency records are healthy. */
  healthy: z.int().min(1).optional(),
  lab: z
    .object({
      table: kindSchema.optional(),
      target: text,
      inputs: z.array(text).max(1000).optional(),
      classes: z.boolean().optional(),
      model: z.enum(LAB_MODEL_NAMES),
      layers: z
        .array(z.object({ size: z.int().min(1).max(MOST_NEURONS), transfer: z.enum(TRANSFERS) }))
        .max(MOST_LAYERS),
      output: z.enum(TRANSFERS).optional(),
      trainer,
      seed,
    })
    .default(DEFAULT_LAB_SETTINGS),
  tolerances: z.array(z.number().min(0)).length(2).default(DEFAULT_TOLERANCES),
  /** The chance of the last grade, in percent, from which a day gets an alert. */
  alert: z.int().min(1).max(100).default(DEFAULT_ALERT),
});

export const projectSchema = z.object({
  format: z.literal(FORMAT_VERSION),
  id: z.uuid(),
  name: nameSchema,
  saved: z.iso.datetime(),
  synthetic: z.boolean(),
  sources: z.array(sourceSchema),
  mappings: z.partialRecord(kindSchema, mappingSchema),
  settings: settingsSchema,
  savedModel: storedFile.optional(),
  labModel: storedFile.optional(),
  logo: storedFile.optional(),
  basemap: storedFile.optional(),
  /** `basis` is a hash of everything that the result was computed from, and `locale` is that of any words in it. */
  results: z.record(z.string(), z.object({ blob, basis: blob, locale: text.optional() }).optional()),
});

export type Project = z.infer<typeof projectSchema>;
export const ATTACHMENTS = ['savedModel', 'labModel', 'logo', 'basemap'] as const;
export type Attachment = (typeof ATTACHMENTS)[number];
export type Source = z.infer<typeof sourceSchema>;
export type StoredFile = z.infer<typeof storedFile>;

export const DEFAULT_SETTINGS = settingsSchema.parse({
  risk: DEFAULT_RISK_SETTINGS,
  bands: DEFAULT_BANDS,
  sweep: { hidden: [1, 30], trainer: 'lm', seed: 1 },
});

export function blobsOf(project: Project): Set<string> {
  const items = [
    ...project.sources.flatMap(({ files }) => files),
    ...ATTACHMENTS.map((name) => project[name]),
    ...Object.values(project.results),
  ];
  return new Set(items.flatMap((item) => item?.blob ?? []));
}

export function parseProject(text: string): Project {
  let json: { format?: number } | undefined;
  try {
    json = JSON.parse(text);
    return projectSchema.parse(json);
  } catch {
    const newer = Number(json?.format) > FORMAT_VERSION;
    throw new InputError(
      newer
        ? msg`This project was saved by a newer Mainstay. Update Mainstay to open it.`
        : msg`This project is damaged, and has been left as it is.`,
    );
  }
}
