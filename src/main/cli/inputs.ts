import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../../core/errors';
import { groupFiles, isCompanion } from '../../core/formats/datasets';
import type { InputFile, Layer } from '../../core/formats/format';
import { type Mappings, readerFor, type Tables } from '../../core/import/assemble';
import { Dataset } from '../../core/import/dataset';
import { layersOfKind, namedLayer } from '../../core/intake/choose-layer';
import { KINDS, type Kind } from '../../core/intake/kinds';
import { ROLE_SPECS } from '../../core/intake/recognise';
import { indices } from '../../core/numeric/arrays';
import type { Runner } from '../../core/runner';
import { checkLimit } from '../../core/table/limits';
import type { Filter, Mapping } from '../../core/table/mapping';
import type { TableReader } from '../../core/table/reader';
import { findColumn, requireColumn } from '../../core/table/roles';
import { whereAmong } from '../../core/table/row-filter';
import type { Table } from '../../core/table/table';
import { msg, quoted } from '../../core/wording/message';
import { checkMemory } from '../jobs/memory';
import type { ReadingFlags } from './options';

export async function readInput(path: string, name = basename(path)): Promise<InputFile> {
  const { size } = await stat(path);
  checkLimit(name, 'fileBytes', size);
  checkMemory([{ name, size }]);
  return { name, bytes: await readFile(path) };
}

/** A file with its companions, or the files of a .gdb folder. */
export async function readDataset(given: string): Promise<InputFile[]> {
  const path = resolve(given);
  const found = await stat(path).catch(() => null);
  if (!found) throw new InputError(msg`There is no file ${given}.`);
  if (found.isDirectory() && !/\.gdb$/i.test(path))
    throw new InputError(msg`${given} is a folder. Give a file in it, or a .gdb folder.`);
  const folder = found.isDirectory() ? path : dirname(path);
  const others = (await readdir(folder, { withFileTypes: true })).filter(
    (entry) => !entry.isDirectory() && (found.isDirectory() || isCompanion(entry.name, basename(path))),
  );
  const paths = [...(found.isDirectory() ? [] : [path]), ...others.map(({ name }) => join(folder, name))];
  const files = await Promise.all(
    paths.map((file) => readInput(file, relative(dirname(path), file).replaceAll('\\', '/'))),
  );
  if (files.length === 0) throw new InputError(msg`${given} is empty.`);
  return groupFiles(files)[0] ?? files;
}

/** Splits off a leading "pipes." or "breaks=" and the like, which says what a flag's value is for. */
function scoped(text: string, mark: string): { kind?: Kind; rest: string } {
  const kind = KINDS.find((name) => text.startsWith(name + mark));
  return { kind, rest: kind ? text.slice(kind.length + 1) : text };
}

/** Those given for this kind, or else those given for any. */
function valuesFor(values: string[] = [], kind?: Kind): { values: string[]; own: boolean } {
  const parsed = values.map((value) => scoped(value, '='));
  const own = parsed.filter((value) => kind && value.kind === kind);
  return {
    values: (own.length > 0 ? own : parsed.filter((value) => !value.kind)).map(({ rest }) => rest),
    own: own.length > 0,
  };
}

export interface Opened {
  dataset: Dataset;
  layers: Layer[];
  table(layer: Layer, mapping?: Mapping): Promise<Table>;
}

/** Without a kind, every layer is taken unless some are named. */
export async function openInput(
  path: string,
  kind: Kind | undefined,
  flags: ReadingFlags,
  runner: Runner,
): Promise<Opened> {
  const dataset = await Dataset.open(await readDataset(path), {
    encoding: valuesFor(flags.encoding, kind).values.at(-1),
    runner,
  });
  const crs = valuesFor(flags.crs, kind);
  const table = async (layer: Layer, mapping?: Mapping) => {
    // A system given for several files at once is for those that have none of their own.
    const own = kind && !crs.own && crs.values.length > 0 ? await dataset.table(layer, runner, mapping) : undefined;
    return own?.crs ? own : dataset.table(layer, runner, mapping, crs.values.at(-1));
  };
  const named = valuesFor(flags.layer, kind);
  let layers = dataset.layers;
  if (named.values.length > 0 && (named.own || !kind || layers.length > 1))
    layers = named.values.map((name) => namedLayer(dataset.layers, name, dataset.name));
  else if (kind && layers.length > 1) {
    const likely = await layersOfKind(layers, kind, table);
    if (likely.length !== 1) {
      throw new InputError(
        msg`${dataset.name} has several sheets or layers (${quoted(
          (likely.length > 0 ? likely : layers).map(({ name }) => name),
          20,
        )}). Say which with --layer ${kind}=NAME; repeat it to append several.`,
      );
    }
    layers = likely;
  }
  return { dataset, layers, table };
}

/** Turns --map and --where into a mapping for each kind. A flag goes to the tables that have its column and value. */
export function mappingsFrom(flags: ReadingFlags, tables: Tables): Mappings {
  const kinds = KINDS.filter((kind) => tables[kind]?.length);
  const mappings = Object.fromEntries(
    kinds.map((kind) => [
      kind,
      { roles: {} as Record<string, string | null>, filters: [] as Filter[], answers: flags.answers },
    ]),
  );
  const having = (candidates: Kind[], name: string) => {
    const found = candidates.filter((kind) => tables[kind]?.some((table) => findColumn(table, name)));
    const all = candidates.flatMap((kind) => tables[kind] ?? []);
    if (found.length === 0)
      requireColumn(
        { ...all[0], files: all.flatMap(({ files }) => files), columns: all.flatMap(({ columns }) => columns) },
        name,
      );
    return found;
  };
  const among = (kind?: Kind) => {
    if (kind && !kinds.includes(kind)) throw new InputError(msg`This command reads no ${kind} file.`);
    return kind ? [kind] : kinds.filter((other) => other !== 'areas' || kinds.length === 1);
  };
  for (const [given, column] of flags.map ?? []) {
    const { kind, rest: role } = scoped(given, '.');
    const owners = among(kind).filter((other) => Object.hasOwn(ROLE_SPECS[other], role));
    if (owners.length === 0)
      throw new InputError(
        msg`There is no role "${role}". The roles are ${[...new Set(among(kind).flatMap((other) => Object.keys(ROLE_SPECS[other])))].join(', ')}.`,
      );
    for (const owner of column === '' ? owners : having(owners, column)) mappings[owner].roles[role] = column || null;
  }
  for (const [given, value] of flags.where ?? []) {
    const exclude = given.endsWith('!');
    const { kind, rest: column } = scoped(given.replace(/\s*!$/, ''), '.');
    const holds = (table: Table) => indices(table.rowCount).some(whereAmong(findColumn(table, column), [value]));
    const owners = having(among(kind), column).filter((other) => tables[other]?.some(holds));
    if (owners.length === 0 && !exclude)
      throw new InputError(msg`No row has ${column} equal to "${value}". Check the spelling.`);
    for (const owner of owners) {
      const { filters } = mappings[owner];
      const same = filters.find((filter) => filter.column === column && filter.exclude === exclude);
      if (same) same.values.push(value);
      else filters.push({ column, values: [value], exclude });
    }
  }
  return mappings;
}

/** Reads each kind's files, and settles the flags against their columns. */
export async function loadTables(
  paths: Partial<Record<Kind, string[]>>,
  flags: ReadingFlags,
  runner: Runner,
): Promise<{ tables: Tables; mappings: Mappings }> {
  const opened: [Kind, Opened][] = [];
  for (const kind of KINDS)
    for (const path of paths[kind] ?? []) opened.push([kind, await openInput(path, kind, flags, runner)]);
  const place = async (mappings: Mappings) => {
    const tables: Tables = {};
    for (const [kind, { layers, table }] of opened)
      for (const layer of layers)
        tables[kind] = [...(tables[kind] ?? []), await table(layer, mappings[kind] ?? { answers: flags.answers })];
    return tables;
  };
  const mappings = mappingsFrom(flags, await place({}));
  return { tables: await place(mappings), mappings };
}

/** For a command whose files are all of one kind. */
export async function loadReader(
  kind: Kind,
  paths: string[],
  flags: ReadingFlags,
  runner: Runner,
): Promise<TableReader> {
  const { tables, mappings } = await loadTables({ [kind]: paths }, flags, runner);
  return readerFor(kind, tables, mappings);
}
