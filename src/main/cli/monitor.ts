import type { Command } from 'commander';
import { flaggedRecords } from '../../core/structures/monitor';
import { monitoringAnalysis } from '../../core/structures/monitoring.analysis';
import { rowsAsObjects } from '../../core/table/table';
import { addReadingOptions, numberBetween, type ReadingFlags } from './options';
import { checkOutput, printJson, say, writeOutput } from './output';
import { Session } from './session';

async function run(
  path: string,
  flags: ReadingFlags & { healthy?: number; out?: string; json?: boolean },
): Promise<void> {
  await checkOutput(flags.out, [path]);
  const session = new Session({ healthy: flags.healthy }, 1);
  await session.addTables({ frequencies: [path] }, flags);
  const monitoring = await session.engine.result(monitoringAnalysis);
  const { labels, limit, healthy } = monitoring;
  const table = await session.engine.table(monitoringAnalysis, 'departures');

  if (flags.out || !flags.json) await writeOutput(table, flags.out);
  if (flags.json) printJson({ healthy, limit, results: rowsAsObjects(table) });

  say(
    `${flaggedRecords(monitoring).length} of the ${labels.length - healthy} later records depart from the first ${healthy}.`,
  );
}

export function define(command: Command): void {
  command
    .argument('<measured>', 'a row of frequencies for each measurement, in order of time')
    .option(
      '--healthy <n>',
      'how many of the first records are known to be healthy (default: half)',
      numberBetween(1, 2_000_000),
    )
    .option('--out <file>', 'where to write the rows (default: CSV on standard output)')
    .option('--json', 'print JSON');
  addReadingOptions(command).action(run);
}
