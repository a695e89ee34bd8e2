// Format 1 kept the Lab's runs and the earlier forecast inside results, and its results had no version.
import { z } from 'zod';
import { tablesHash } from '../../../core/analysis/graph';
import { sha256 } from '../../../core/analysis/workspace';
import { isoDate } from '../../../core/calendar';
import { unpack } from '../../../core/packed';
import { savedBytes } from '../../../core/saved-format';
import type { Blobs, Migration } from './migration';

const format1 = z.looseObject({
  sources: z.array(z.looseObject({ kind: z.string() })),
  mappings: z.record(z.string(), z.unknown()),
  results: z.record(z.string(), z.object({ blob: z.hash('sha256'), basis: z.string() }).optional()),
});
type Format1 = z.infer<typeof format1>;

const dated = { asOf: z.number(), horizon: z.number(), rate: z.instanceof(Float64Array) };
const ids = z.array(z.string());
const riskResult = z.object({
  forecast: z.object({ ...dated, pipes: z.object({ ids }) }),
  earlier: z.object({ ...dated, ids }).optional(),
});
const labResult = z.array(z.looseObject({ settings: z.looseObject({ table: z.string().optional() }) }));

/** A result that is missing or damaged has nothing to rescue, and is no reason to refuse the rest of the project. */
async function readResult<Result>(schema: z.ZodType<Result>, blobs: Blobs, blob?: string): Promise<Result | undefined> {
  const bytes = blob && (await blobs.read(blob));
  return bytes && sha256(bytes) === blob ? schema.safeParse(unpack(bytes)).data : undefined;
}

async function forecastHistory(blobs: Blobs, blob?: string) {
  const result = await readResult(riskResult, blobs, blob);
  if (!result) return [];
  const latest = { ...result.forecast, ids: result.forecast.pipes.ids };
  const entries = [];
  for (const { asOf, horizon, ids, rate } of result.earlier ? [latest, result.earlier] : [latest]) {
    const bytes = savedBytes('mainstay-forecast', 1, { asOf, horizon, ids, rate });
    entries.push({ blob: await blobs.write(bytes), group: isoDate(asOf) });
  }
  return entries;
}

const LAB_KINDS =
  'pipes breaks areas valves customers roads hydraulic labelled quality series weather frequencies table'.split(' ');

/** What format 1 hashed to tell whether the data had changed since the Lab's runs. */
function labBasis({ sources, mappings }: Format1): string {
  const read = sources.filter(({ kind }) => LAB_KINDS.includes(kind));
  const files = read.map(({ kind, files, layer, encoding, crs }) => [kind, files, layer, encoding, crs]);
  const corrections = LAB_KINDS.flatMap((kind) => (mappings[kind] ? [kind, mappings[kind]] : []));
  return sha256(JSON.stringify([files, corrections, null]));
}

async function labHistory(blobs: Blobs, project: Format1) {
  const { lab } = project.results;
  const runs = await readResult(labResult, blobs, lab?.blob);
  if (!lab || !runs) return [];
  const entries = [];
  for (const run of runs) {
    const kinds = [run.settings.table ?? 'table'];
    // Runs that were out of date keep their old basis, which no table's hash will match.
    const hash = lab.basis === labBasis(project) ? tablesHash(project, kinds) : lab.basis;
    entries.push({ blob: await blobs.write(savedBytes('mainstay-lab-run', 1, run)), group: '', data: { kinds, hash } });
  }
  return entries;
}

const renamedKind = (kind: string) => (kind === 'fresh' ? 'newRows' : kind);

export const toFormat2: Migration = async (manifest, blobs) => {
  const project = format1.parse(manifest);
  const { sources, mappings, results, ...rest } = project;
  // The analysis called "outlook" has been split, and its parts are made again with the plan.
  const madeOnce = Object.keys(results).filter((name) => name !== 'outlook');
  return {
    ...rest,
    format: 2,
    sources: sources.map((source) => ({ ...source, kind: renamedKind(source.kind) })),
    mappings: Object.fromEntries(Object.entries(mappings).map(([kind, mapping]) => [renamedKind(kind), mapping])),
    histories: {
      risk: await forecastHistory(blobs, results.risk?.blob),
      lab: await labHistory(blobs, project),
    },
    results: Object.fromEntries(madeOnce.map((name) => [name, null])),
  };
};
