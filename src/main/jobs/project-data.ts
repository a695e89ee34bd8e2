import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { extensionOf, type InputFile } from '../../core/formats/format';
import { assembleAssets, readerFor, type Tables } from '../../core/import/assemble';
import { Dataset } from '../../core/import/dataset';
import { checkData } from '../../core/intake/check';
import { namedLayer } from '../../core/intake/choose-layer';
import { KIND_LABELS, type Kind } from '../../core/intake/kinds';
import { unpack } from '../../core/packed';
import { openRecords } from '../../core/pipes/records/open';
import type { Assets } from '../../core/renewal/consequence/exposure';
import type { PlanningBasis } from '../../core/renewal/programme/planning-inputs';
import type { Runner } from '../../core/runner';
import { TableReader } from '../../core/table/reader';
import type { Table } from '../../core/table/table';
import type { Message } from '../../core/wording/message';
import { catalogued, msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { ANALYSES, type AnalysisName, basisOf } from '../projects/analyses';
import type { Project, Source, StoredFile } from '../projects/project';
import type { Results } from './analyses';

/** A project, and the folder that holds its blobs. */
export interface Stored {
  project: Project;
  blobs: string;
}

// What this thread has read, kept from job to job so that correcting a column does not read the files again.
const datasets = new Map<string, Dataset>();
const latest = new Map<string, { basis: string; value: unknown }>();

const keyOf = ({ files, encoding }: Pick<Source, 'files' | 'encoding'>) => JSON.stringify([files, encoding]);

/** A job's way to a project's files and results. */
export class ProjectData {
  readonly project: Project;

  constructor(
    private readonly stored: Stored,
    private readonly runner: Runner,
  ) {
    this.project = stored.project;
  }

  async file({ name, blob }: StoredFile): Promise<InputFile> {
    return { name, bytes: await readFile(join(this.stored.blobs, blob)) };
  }

  async result<Name extends AnalysisName>(name: Name): Promise<Results[Name] | undefined> {
    const result = this.project.results[name];
    return result && unpack(await readFile(join(this.stored.blobs, result.blob)));
  }

  isCurrent(name: AnalysisName): boolean {
    return this.project.results[name]?.basis === basisOf(this.project, name);
  }

  /** For work that pairs a result with the files: they must be the ones that it came from. */
  async currentResult<Name extends AnalysisName>(name: Name): Promise<Results[Name]> {
    const result = this.isCurrent(name) && (await this.result(name));
    if (!result)
      throw new InputError(
        msg`The data or settings have changed since "${translate(catalogued(translate(ANALYSES[name].title)))}" last ran. Run it again first.`,
      );
    return result;
  }

  async dataset(source: Pick<Source, 'files' | 'encoding'>): Promise<Dataset> {
    const known = datasets.get(keyOf(source));
    if (known) return known;
    this.runner.report({ stage: msg`Reading ${source.files[0].name}` });
    const dataset = await Dataset.open(await Promise.all(source.files.map((file) => this.file(file))), {
      encoding: source.encoding,
      runner: this.runner,
    });
    datasets.set(keyOf(source), dataset);
    return dataset;
  }

  async table(source: Source): Promise<Table> {
    const dataset = await this.dataset(source);
    return dataset.table(
      namedLayer(dataset.layers, source.layer, dataset.name),
      this.runner,
      this.project.mappings[source.kind],
      source.crs,
    );
  }

  async tables(kinds: readonly Kind[]): Promise<Tables> {
    const { sources } = this.project;
    for (const key of datasets.keys()) if (!sources.some((source) => keyOf(source) === key)) datasets.delete(key);
    const tables: Tables = {};
    for (const source of sources.filter(({ kind }) => kinds.includes(kind)))
      tables[source.kind] = [...(tables[source.kind] ?? []), await this.table(source)];
    return tables;
  }

  has(kind: Kind): boolean {
    return this.project.sources.some((source) => source.kind === kind);
  }

  require(...kinds: Kind[]): void {
    const missing = kinds.find((kind) => !this.has(kind));
    if (missing)
      throw new InputError(msg`This needs a file of the kind "${KIND_LABELS[missing]}". Add one on the Data screen.`);
  }

  checked() {
    return this.remembered('checked', 'check', async () =>
      checkData(await this.tables(ANALYSES.check.kinds), this.project.mappings),
    );
  }

  /** For a kind that is read alone, without waiting for the others. */
  async reader(kind: Kind): Promise<TableReader> {
    this.require(kind);
    return readerFor(kind, await this.tables([kind]), this.project.mappings);
  }

  async side(kind: Kind) {
    this.require(kind);
    const { sides, check } = await this.checked();
    if (!sides[kind]) throw new InputError(check.problems[kind] as Message);
    return sides[kind];
  }

  records() {
    this.require('pipes', 'breaks');
    return this.remembered('records', 'check', async () =>
      openRecords(await this.tables(ANALYSES.risk.kinds), this.project.mappings),
    );
  }

  /** A register that came from an EPANET file is its own hydraulic model. */
  async assets(): Promise<Assets> {
    const { sources, mappings } = this.project;
    const model = (['hydraulic', 'pipes'] as const)
      .flatMap((kind) =>
        sources.filter((source) => source.kind === kind && extensionOf(source.files[0].name) === 'inp'),
      )
      .at(0);
    if (this.has('hydraulic') && model?.kind !== 'hydraulic')
      throw new InputError(msg`The hydraulic model must be an EPANET .inp file.`);
    const { sides } = await this.records();
    // A reader of its own, since the remembered one already holds its findings.
    const register = { ...sides.pipes, reader: new TableReader(sides.pipes.table, mappings.pipes) };
    return assembleAssets(
      await this.tables(['valves', 'customers', 'roads']),
      mappings,
      register,
      model && (await this.file(model.files[0])),
    );
  }

  /** Kept from job to job with its packages, so that a change of budget is quick. */
  outlook(): Promise<PlanningBasis> {
    return this.remembered('outlook', 'outlook', () => this.currentResult('outlook'));
  }

  private async remembered<Value>(what: string, like: AnalysisName, compute: () => Promise<Value>): Promise<Value> {
    const basis = basisOf(this.project, like);
    if (latest.get(what)?.basis !== basis) {
      latest.delete(what);
      latest.set(what, { basis, value: await compute() });
    }
    return latest.get(what)?.value as Value;
  }
}
