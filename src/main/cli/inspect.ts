import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import type { Layer } from '../../core/formats/format';
import { Dataset } from '../../core/import/dataset';
import type { Kind } from '../../core/import/kinds';
import { readingOf } from '../../core/import/reading';
import { namedLayer } from '../../core/intake/choose-layer';
import { inspectTable, type LayerReport } from '../../core/intake/inspect';
import { guessKind } from '../../core/intake/recognise';
import { readPipes } from '../../core/pipes/records/read-pipes';
import { mapPipes } from '../../core/pipes/records/read-records';
import type { Mapping } from '../../core/table/mapping';
import type { Table } from '../../core/table/table';
import { counted } from '../../core/wording/message';
import { fixed } from '../../core/wording/numbers';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { readDataset } from './files';
import { mappingsFrom, valuesFor } from './mappings';
import { addReadingOptions, type ReadingFlags } from './options';
import { answerHint, plain, print, printColumns, printJson, readingLines, showProgress } from './output';

/** What reading the table as pipes would set aside. Breaks can be judged only beside their pipes. */
function pipeFindings(table: Table, mapping: Mapping): string[] {
  const { reader, roles } = mapPipes({ table, mapping });
  try {
    readPipes(reader, roles, mapping);
    return readingLines(readingOf(reader));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [error.message];
  }
}

function printReport({ name, kind, rows, crs, length_m, columns, preview }: LayerReport): void {
  print(
    plain(
      [
        `${name}: ${translate(counted(rows, 'row'))}`,
        kind && `looks like ${kind}`,
        crs,
        length_m && `${fixed(length_m / 1000, 1)} km`,
      ]
        .filter(Boolean)
        .join(', '),
    ),
  );
  printColumns([
    ['  Column', 'Type', 'Role', 'First value'],
    ...columns.map(({ name: column, type, role }) => [
      `  ${column}`,
      type,
      role ?? '',
      String(preview[0]?.[column] ?? '').slice(0, 50),
    ]),
  ]);
}

async function run(path: string, flags: ReadingFlags & { json?: boolean }): Promise<void> {
  const runner = new Team().runner(showProgress);
  const dataset = await Dataset.open(await readDataset(path), {
    encoding: valuesFor(flags.encoding).values.at(-1),
    runner,
  });
  const named = valuesFor(flags.layer).values;
  const layers =
    named.length > 0 ? named.map((name) => namedLayer(dataset.layers, name, dataset.name)) : dataset.layers;
  const place = (layer: Layer, mapping: Mapping) =>
    dataset.table(layer, runner, mapping, valuesFor(flags.crs).values.at(-1));
  const reports: LayerReport[] = [];
  const notes = new Set<string>();
  for (const layer of layers) {
    const first = await place(layer, { answers: flags.answers });
    const corrected = !!(flags.map || flags.where || flags.meaning);
    const kind: Kind =
      (corrected && guessKind(first)) || (flags.map?.some(([role]) => role === 'date') ? 'breaks' : 'pipes');
    const mapping = mappingsFrom(flags, { [kind]: [first] })[kind] ?? {};
    const table = await place(layer, mapping);
    const { report, questions, readers } = inspectTable(table, mapping, corrected ? kind : undefined);
    reports.push(report);
    const lines = [
      ...questions.map((question) => translate(question.text) + answerHint(question)),
      ...(table.geometry && !table.crs
        ? [
            'Its coordinate system is not known, so it lies on a plain plane. Give it with --crs, such as --crs EPSG:9210.',
          ]
        : []),
      ...readers.map(readingOf).flatMap(readingLines),
      ...(report.kind === 'pipes' ? pipeFindings(table, mapping) : []),
    ];
    for (const line of lines) notes.add(layers.length > 1 ? `${layer.name}: ${line}` : line);
  }
  if (flags.json) return printJson({ layers: reports, notes: [...notes] });
  for (const report of reports) printReport(report);
  for (const note of notes) print(plain(note));
}

export function define(command: Command): void {
  addReadingOptions(command.argument('<file>').option('--json', 'print JSON')).action(run);
}
