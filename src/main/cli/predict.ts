import type { Command } from 'commander';
import { labModelsAnalysis } from '../../core/lab/lab.analysis';
import { addReadingOptions, type ReadingFlags } from './options';
import { checkOutput, writeOutput } from './output';
import { Session } from './session';

async function run(saved: string, path: string, flags: ReadingFlags & { out?: string }): Promise<void> {
  await checkOutput(flags.out, [saved, path]);
  const session = new Session({}, 1);
  await session.attach('labModel', saved);
  await session.addTables({ newRows: [path] }, flags);
  await writeOutput(await session.engine.table(labModelsAnalysis, 'predictions'), flags.out);
}

export function define(command: Command): void {
  command
    .argument('<model.lab>')
    .argument('<table>')
    .option('--out <file>', 'where to write the rows (default: CSV on standard output)');
  addReadingOptions(command).action(run);
}
