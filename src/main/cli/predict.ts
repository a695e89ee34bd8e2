import type { Command } from 'commander';
import { predictionTable } from '../../core/lab/model';
import { labModelFile } from '../../core/lab/model-file';
import { inlineRunner } from '../../core/runner';
import { readSettled } from '../../core/table/reader';
import { loadReader, readInput } from './inputs';
import { addReadingOptions, type ReadingFlags } from './options';
import { checkOutput, sayFindings, writeOutput } from './output';

async function run(saved: string, path: string, flags: ReadingFlags & { out?: string }): Promise<void> {
  await checkOutput(flags.out, [saved, path]);
  const model = await labModelFile.read(await readInput(saved));
  const reader = await loadReader('fresh', [path], flags, inlineRunner());
  await writeOutput(
    readSettled(reader, () => predictionTable(model, reader)),
    flags.out,
  );
  sayFindings(reader);
}

export function define(command: Command): void {
  command
    .argument('<model.lab>')
    .argument('<table>')
    .option('--out <file>', 'where to write the rows (default: CSV on standard output)');
  addReadingOptions(command).action(run);
}
