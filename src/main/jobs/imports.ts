import { randomUUID } from 'node:crypto';
import type { StoredFile } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import { groupFiles, isNotes } from '../../core/formats/datasets';
import { extensionOf, type InputFile, type Layer } from '../../core/formats/format';
import type { Dataset } from '../../core/import/dataset';
import type { Kind } from '../../core/import/kinds';
import { layersOfKind } from '../../core/intake/choose-layer';
import { guessKind } from '../../core/intake/recognise';
import { canJoin } from '../../core/pipes/records/join/keys';
import type { Runner } from '../../core/runner';
import { sampleFiles } from '../../core/sample/files';
import { DEFAULT_TOWN } from '../../core/sample/town';
import type { Table } from '../../core/table/table';
import { msg, quoted } from '../../core/wording/message';
import type { StoredProject } from '../projects/blob-folder';
import type { ProjectSource } from '../projects/project';
import type { Succession } from './later-exports';
import { successionOf, withEarlierChoices, withStatedUpdate } from './later-exports';
import { engineFor } from './project-engine';
import { type Extras, takeExtra } from './settings-files';

export interface Imported extends Extras, Succession {
  added: ProjectSource[];
}

/** What is looked for among many layers: the network first and, only if it is not there, the logs. */
const SOUGHT: Kind[][] = [
  ['pipes', 'breaks', 'areas', 'valves', 'customers', 'roads'],
  ['quality', 'series', 'weather', 'frequencies'],
];

/** Which layers of a dataset to take, and as what. From many, it takes the first that looks like each kind. */
async function recognise(
  dataset: Dataset,
  wanted: Kind | undefined,
  runner: Runner,
  register: () => Promise<Table | undefined>,
): Promise<[Kind, Layer][]> {
  const { layers, name } = dataset;
  const place = (layer: Layer) => dataset.table(layer, runner);
  const found: [Kind, Layer][] = [];
  if (wanted === 'hydraulic') return [[wanted, layers[0]]];
  const sought = wanted ? [[wanted]] : SOUGHT;
  for (const kinds of layers.length > 1 ? sought : []) {
    for (const kind of kinds) {
      const [layer] = await layersOfKind(layers, kind, place);
      if (layer) found.push([kind, layer]);
    }
    if (found.length > 0) return found;
  }
  const table = await place(layers[0]);
  if (table.rowCount === 0 && layers.length === 1)
    throw new InputError(msg`${name} has no rows of data. Check that it is the right file, and export it again.`);
  const kind = wanted ?? guessKind(table);
  if (kind) return [[kind, layers[0]]];
  const pipes = await register();
  if (pipes && canJoin(pipes, table)) return [['joined', layers[0]]];
  throw new InputError(
    msg`${name} does not look like pipes, breaks or anything else that Mainstay uses: its columns are ${quoted(
      table.columns.map((column) => column.name),
      6,
    )}. If it is the right file, add it under its kind on the Data screen, and say which column is which.`,
  );
}

export async function importFiles(
  { stored, files, kind }: { stored: StoredProject; files: StoredFile[]; kind?: Kind },
  runner: Runner,
): Promise<Imported> {
  const engine = engineFor(stored, runner);
  const imported: Imported = { added: [], replaced: [], updates: [], standards: [], settings: {} };
  const earlier = stored.project.sources;
  const isModel = ([{ name }]: StoredFile[]) => extensionOf(name) === 'inp';
  const registers = () => [...earlier, ...imported.added].filter((source) => source.kind === 'pipes');
  const hasRegister = () => registers().some((source) => !isModel(source.files));
  const latestRegister = async () => {
    const source = registers().at(-1);
    return source && engine.sources.table(source);
  };
  // An EPANET file is the pipe register, unless there is another.
  for (const group of groupFiles(files).sort((a, b) => Number(isModel(a)) - Number(isModel(b)))) {
    if (await takeExtra(group[0], engine.workspace, imported)) continue;
    if (files.length > 1 && isNotes(group[0].name)) continue;
    const dataset = await engine.sources.dataset({ files: group });
    for (const [found, layer] of await recognise(
      dataset,
      kind ?? (isModel(group) && hasRegister() ? 'hydraulic' : undefined),
      runner,
      latestRegister,
    )) {
      const source: ProjectSource = {
        id: randomUUID(),
        kind: found,
        files: group,
        layer: layer.name,
        layers: dataset.layers.map(({ name }) => name),
      };
      const chosen = await withEarlierChoices(source, earlier, engine);
      imported.added.push(await withStatedUpdate(chosen, earlier, engine));
    }
  }
  for (const changed of new Set(imported.added.map((source) => source.kind))) {
    const { updates, replaced } = await successionOf(changed, earlier, imported.added, engine);
    imported.updates.push(...updates);
    imported.replaced.push(...replaced);
  }
  return imported;
}

export function makeSample(_input: null, runner: Runner): Promise<InputFile[]> {
  runner.report({ stage: msg`Laying out the sample town` });
  return sampleFiles(DEFAULT_TOWN);
}
