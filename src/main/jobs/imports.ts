import { randomUUID } from 'node:crypto';
import { InputError } from '../../core/errors';
import { datasetName, groupFiles, isNotes } from '../../core/formats/datasets';
import { extensionOf, type InputFile, type Layer } from '../../core/formats/format';
import type { Dataset } from '../../core/import/dataset';
import { layersOfKind } from '../../core/intake/choose-layer';
import type { Kind } from '../../core/intake/kinds';
import { guessKind, rolesAs } from '../../core/intake/recognise';
import { rowLabels } from '../../core/pipes/records/read-pipes';
import type { Runner } from '../../core/runner';
import { sampleFiles } from '../../core/sample/files';
import { DEFAULT_TOWN } from '../../core/sample/town';
import { msg, quoted } from '../../core/wording/message';
import type { Source, StoredFile } from '../projects/project';
import { ProjectData, type Stored } from './project-data';
import { type Extras, takeExtra } from './settings-files';

export interface Imported extends Extras {
  added: Source[];
  /** The ids of the sources that the new ones supersede. */
  replaced: string[];
}

/** What is looked for among many layers: the network first and, only if it is not there, the logs. */
const SOUGHT: Kind[][] = [
  ['pipes', 'breaks', 'areas', 'valves', 'customers', 'roads'],
  ['quality', 'series', 'weather', 'frequencies'],
];

/** Which layers of a dataset to take, and as what. From many, it takes the first that looks like each kind. */
async function recognise(dataset: Dataset, wanted: Kind | undefined, runner: Runner): Promise<[Kind, Layer][]> {
  const { layers, name } = dataset;
  const place = (layer: Layer) => dataset.table(layer, runner);
  const found: [Kind, Layer][] = [];
  if (wanted === 'hydraulic') return [[wanted, layers[0]]];
  for (const kinds of layers.length === 1 ? [] : wanted ? [[wanted]] : SOUGHT) {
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
  throw new InputError(
    msg`${name} does not look like pipes, breaks or anything else that Mainstay uses: its columns are ${quoted(
      table.columns.map((column) => column.name),
      6,
    )}. If it is the right file, add it under its kind on the Data screen, and say which column is which.`,
  );
}

/** A newer export supersedes an older one: it has the same name or, for pipes, mostly the same ids. Anything else is added to it. */
async function supersedes(newer: Source, older: Source, data: ProjectData): Promise<boolean> {
  if (newer.kind !== older.kind) return false;
  if (
    ['labelled', 'table', 'fresh', 'hydraulic'].includes(newer.kind) ||
    (datasetName(newer.files) === datasetName(older.files) && newer.layer === older.layer)
  )
    return true;
  if (newer.kind !== 'pipes') return false;
  const idsOf = async (source: Source) => {
    const table = await data.table(source);
    return rowLabels(rolesAs('pipes', table, data.project.mappings.pipes).pipe_id, table.rowCount).filter(Boolean);
  };
  const [ids, olderIds] = [new Set(await idsOf(newer)), await idsOf(older)];
  return olderIds.filter((id) => ids.has(id)).length > olderIds.length / 2;
}

export async function importFiles(
  { stored, files, kind }: { stored: Stored; files: StoredFile[]; kind?: Kind },
  runner: Runner,
): Promise<Imported> {
  const data = new ProjectData(stored, runner);
  const imported: Imported = { added: [], replaced: [], standards: [], settings: {} };
  const isModel = ([{ name }]: StoredFile[]) => extensionOf(name) === 'inp';
  const hasRegister = () =>
    [...stored.project.sources, ...imported.added].some((source) => source.kind === 'pipes' && !isModel(source.files));
  // An EPANET file is the pipe register, unless there is another.
  for (const group of groupFiles(files).sort((a, b) => Number(isModel(a)) - Number(isModel(b)))) {
    if (await takeExtra(group[0], data, imported)) continue;
    if (files.length > 1 && isNotes(group[0].name)) continue;
    const dataset = await data.dataset({ files: group });
    for (const [found, layer] of await recognise(
      dataset,
      kind ?? (isModel(group) && hasRegister() ? 'hydraulic' : undefined),
      runner,
    )) {
      const source: Source = {
        id: randomUUID(),
        kind: found,
        files: group,
        layer: layer.name,
        layers: dataset.layers.map(({ name }) => name),
      };
      for (const older of stored.project.sources) {
        if (!(await supersedes(source, older, data))) continue;
        imported.replaced.push(older.id);
        Object.assign(source, {
          encoding: older.encoding,
          crs: (await data.table(source)).crs ? undefined : older.crs,
        });
      }
      imported.added.push(source);
    }
  }
  return imported;
}

export function makeSample(_input: null, runner: Runner): Promise<InputFile[]> {
  runner.report({ stage: msg`Laying out the sample town` });
  return sampleFiles(DEFAULT_TOWN);
}
