import { Dataset } from '../import/dataset';
import { namedLayer } from '../intake/choose-layer';
import type { Runner } from '../runner';
import type { Table } from '../table/table';
import { msg } from '../wording/message';
import { type Contents, readStoredFile, type Source, type Workspace } from './workspace';

type FileReading = Pick<Source, 'files' | 'encoding'>;

const keyOf = ({ files, encoding }: FileReading) => JSON.stringify([files, encoding]);

/** The files that have been opened, so that correcting a column does not parse its file again. */
export class OpenDatasets extends Map<string, Dataset> {
  keepOnlyThoseOf({ sources }: Contents): void {
    const wanted = new Set(sources.map(keyOf));
    for (const key of this.keys()) if (!wanted.has(key)) this.delete(key);
  }
}

/** Turns a workspace's sources into tables. */
export class SourceTables {
  constructor(
    private readonly workspace: Workspace,
    private readonly runner: Runner,
    private readonly open: OpenDatasets,
  ) {}

  async dataset(source: FileReading): Promise<Dataset> {
    const known = this.open.get(keyOf(source));
    if (known) return known;
    const { workspace, runner } = this;
    runner.report({ stage: msg`Reading ${source.files[0].name}` });
    const files = await Promise.all(source.files.map((file) => readStoredFile(workspace, file)));
    const dataset = await Dataset.open(files, { encoding: source.encoding, runner });
    this.open.set(keyOf(source), dataset);
    return dataset;
  }

  async table(source: Source): Promise<Table> {
    const dataset = await this.dataset(source);
    const layer =
      source.layer === undefined ? dataset.layers[0] : namedLayer(dataset.layers, source.layer, dataset.name);
    const table = await dataset.table(layer, this.runner, this.workspace.contents.mappings[source.kind], source.crs);
    return source.update ? { ...table, update: source.update } : table;
  }
}
