import { Engine } from '../../core/analysis/engine';
import type { GivenSettings } from '../../core/analysis/list';
import { MemoryWorkspace } from '../../core/analysis/memory-workspace';
import type { Attachment, Corrections, Source } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import type { Layer } from '../../core/formats/format';
import type { Kind, Tables } from '../../core/import/kinds';
import { KINDS } from '../../core/import/kinds';
import { layersOfKind, namedLayer } from '../../core/intake/choose-layer';
import { msg, quoted } from '../../core/wording/message';
import { Team } from '../jobs/team';
import { readDataset, readInput } from './files';
import { mappingsFrom, valuesFor } from './mappings';
import type { ReadingFlags } from './options';
import { sayReading, showProgress } from './output';

/** The files that a command was given, by kind. */
export type Paths = Partial<Record<Kind, string[]>>;

/** A workspace made from a command's flags, and the engine on it. What each table's reading found is said as it comes. */
export class Session {
  readonly workspace: MemoryWorkspace;
  readonly engine: Engine;

  /** @param threads The helpers start at once, and load while the files are being read. */
  constructor(settings: GivenSettings, threads?: number) {
    this.workspace = new MemoryWorkspace(settings);
    this.engine = new Engine(this.workspace, { runner: new Team(threads).runner(showProgress), onReading: sayReading });
  }

  async attach(attachment: Attachment, path: string | undefined): Promise<void> {
    if (path) this.workspace.attach(attachment, await readInput(path));
  }

  /** Adds the files as sources, and settles the reading flags against their columns. Gives their tables. */
  async addTables(paths: Paths, flags: ReadingFlags): Promise<Tables> {
    const { contents } = this.workspace;
    const sources: Source[] = [];
    for (const kind of KINDS)
      for (const path of paths[kind] ?? []) sources.push(...(await this.sourcesIn(path, kind, flags)));

    for (const { kind } of sources) contents.mappings[kind] = { answers: flags.answers };
    const tables: Tables = {};
    for (const source of sources) {
      const table = await this.engine.sources.table(await this.withCrs(source, flags));
      tables[source.kind] = [...(tables[source.kind] ?? []), table];
    }

    Object.assign(contents.mappings, mappingsFrom(flags, tables));
    for (const source of sources) contents.sources.push(await this.withCrs(source, flags));
    return tables;
  }

  /** Adds to the corrections that the reading flags gave. */
  correct(kind: Kind, corrections: Corrections): void {
    const { mappings } = this.workspace.contents;
    mappings[kind] = { ...mappings[kind], ...corrections };
  }

  /** A source for each of the file's layers that the flags name, or else for the one that looks like the kind. */
  private async sourcesIn(path: string, kind: Kind, flags: ReadingFlags): Promise<Source[]> {
    const files = (await readDataset(path)).map((file) => this.workspace.addFile(file));
    const source = { kind, files, encoding: valuesFor(flags.encoding, kind).values.at(-1) };
    const { layers, name } = await this.engine.sources.dataset(source);
    const ofLayer = (layer: Layer) => ({ ...source, layer: layer.name });

    const named = valuesFor(flags.layer, kind);
    if (named.values.length > 0 && (named.own || layers.length > 1))
      return named.values.map((wanted) => ofLayer(namedLayer(layers, wanted, name)));
    if (layers.length === 1) return layers.map(ofLayer);

    const likely = await layersOfKind(layers, kind, async (layer) =>
      this.engine.sources.table(await this.withCrs(ofLayer(layer), flags)),
    );
    if (likely.length === 1) return likely.map(ofLayer);
    const names = (likely.length > 0 ? likely : layers).map((layer) => layer.name);
    throw new InputError(
      msg`${name} has several sheets or layers (${quoted(names, 20)}). Say which with --layer ${kind}=NAME; repeat it to append several.`,
    );
  }

  /** A system that is given for several files at once is for those that have none of their own. */
  private async withCrs(source: Source, flags: ReadingFlags): Promise<Source> {
    const { values, own } = valuesFor(flags.crs, source.kind);
    if (values.length === 0) return source;
    const hasItsOwn = !own && (await this.engine.sources.table(source)).crs !== undefined;
    return hasItsOwn ? source : { ...source, crs: values.at(-1) };
  }
}
