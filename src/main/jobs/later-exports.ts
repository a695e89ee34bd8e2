// Works out what newly added files do to those of their kind that a project already has.

import type { Engine } from '../../core/analysis/engine';
import { unlessBadInput } from '../../core/errors';
import { datasetName } from '../../core/formats/datasets';
import type { Kind } from '../../core/import/kinds';
import { KIND_TEXTS } from '../../core/import/kinds';
import { combineExports } from '../../core/import/updates/combine';
import type { Update } from '../../core/import/updates/update';
import { exportRulesOf } from '../../core/intake/stack';
import type { ProjectSource } from '../projects/project';

export interface Succession {
  updates: Update[];
  /** The ids of the sources of which nothing still stands. */
  replaced: string[];
}

const hasSameName = (a: ProjectSource, b: ProjectSource) =>
  datasetName(a.files) === datasetName(b.files) && a.layer === b.layer;

/** Gives a new source the encoding and coordinate system that the user chose for an earlier export. */
export async function withEarlierChoices(
  source: ProjectSource,
  earlier: ProjectSource[],
  engine: Engine,
): Promise<ProjectSource> {
  const sameKind = earlier.filter(({ kind }) => kind === source.kind);
  const namesake = sameKind.findLast((other) => hasSameName(other, source));
  const encoded = { ...source, encoding: namesake?.encoding };
  const crs = (namesake ?? (KIND_TEXTS[source.kind].files ? undefined : sameKind.at(-1)))?.crs;
  return crs && !(await engine.sources.table(encoded)).crs ? { ...encoded, crs } : encoded;
}

/**
 * A register under the name of the only one there is takes its place, even if it has been renumbered, unless it is far
 * smaller. A log never does by name.
 */
export async function withStatedUpdate(
  source: ProjectSource,
  earlier: ProjectSource[],
  { sources }: Engine,
): Promise<ProjectSource> {
  const [only, ...others] = earlier.filter(({ kind }) => kind === source.kind);
  const isRegister = !KIND_TEXTS[source.kind].files && exportRulesOf(source.kind).form === 'register';
  if (!isRegister || !only || others.length > 0 || !hasSameName(only, source)) return source;
  const isWhole = (await sources.table(source)).rowCount >= (await sources.table(only)).rowCount / 2;
  return isWhole ? { ...source, update: 'replaces' } : source;
}

async function byContent(kind: Kind, sources: ProjectSource[], firstNew: number, engine: Engine): Promise<Succession> {
  const tables = [];
  for (const source of sources) tables.push(await engine.sources.table(source));
  const { updates, isUsed } = combineExports(tables, exportRulesOf(kind), engine.workspace.contents.mappings[kind]);
  // A file that decided the fate of rows in another must stay as long as that one does.
  const firstUsed = isUsed.indexOf(true);
  return {
    updates: updates.slice(Math.max(0, firstNew - 1)),
    replaced: sources.slice(0, Math.min(firstUsed, firstNew)).map(({ id }) => id),
  };
}

export async function successionOf(
  kind: Kind,
  earlier: ProjectSource[],
  added: ProjectSource[],
  engine: Engine,
): Promise<Succession> {
  const older = earlier.filter((source) => source.kind === kind);
  const newer = added.filter((source) => source.kind === kind);
  const none = { updates: [], replaced: [] };
  // Joined tables are taken together by their keys, when they are joined.
  if (kind === 'joined') return none;
  if (KIND_TEXTS[kind].files === 'single') return { ...none, replaced: older.map(({ id }) => id) };
  if (KIND_TEXTS[kind].files === 'independent')
    return {
      ...none,
      replaced: older.filter((source) => newer.some((other) => hasSameName(source, other))).map(({ id }) => id),
    };
  if (older.length + newer.length < 2) return none;
  // Files that cannot be taken together are added all the same, and the data check says why.
  return (await byContent(kind, [...older, ...newer], older.length, engine).catch(unlessBadInput)) ?? none;
}
