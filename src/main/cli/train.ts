import { type Command, InvalidArgumentError } from 'commander';
import { aucBand } from '../../core/learn/metrics';
import type { SweepOptions } from '../../core/learn/sweep';
import { scoreTable, trainLabelled } from '../../core/pipes/labelled';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { loadReader } from './inputs';
import { addReadingOptions, addRunOptions, type ReadingFlags, type RunFlags, trainerOption } from './options';
import { checkOutput, print, printJson, sayFindings, showProgress, writeOutput } from './output';

interface Flags extends ReadingFlags, RunFlags, SweepOptions {
  target: string;
  json?: boolean;
  out?: string;
}

function sizesArgument(text: string): [number, number] {
  const [least, most = least] = /^\d+(:\d+)?$/.test(text) ? text.split(':').map(Number) : [];
  if (least >= 1 && most >= least) return [least, most];
  throw new InvalidArgumentError('Give a size such as 13, or a rising range such as 1:100.');
}

async function run(path: string, flags: Flags): Promise<void> {
  const runner = new Team(flags.threads).runner(showProgress);
  await checkOutput(flags.out, [path]);
  const reader = await loadReader(
    'labelled',
    [path],
    { ...flags, map: [...(flags.map ?? []), ['target', flags.target]] },
    runner,
  );
  const result = await trainLabelled(reader, flags, runner);
  sayFindings(reader);
  if (flags.out) await writeOutput(scoreTable(result, reader.table), flags.out);
  const { hidden, auc, epochs, confusion, sizes } = result.sweep;
  if (flags.json) {
    const bySize = sizes.map(({ validationError, ...size }) => ({ ...size, validation_error: validationError }));
    return printJson({
      hidden,
      auc,
      epochs,
      confusion,
      band: aucBand(auc).id,
      inputs: result.inputNames,
      sizes: bySize,
    });
  }
  print(
    `${hidden} hidden neurons had the lowest validation error. Held-out AUC ${auc.toFixed(4)} (${translate(aucBand(auc))}); ${epochs} epochs in all.`,
  );
  print(
    `At 0.5: ${confusion.tp} found, ${confusion.fn} missed, ${confusion.fp} false alarms, ${confusion.tn} rightly passed over.`,
  );
}

export function define(command: Command): void {
  command
    .argument('<table>')
    .requiredOption('--target <column>', 'the column of 0 and 1 to learn')
    .option('--hidden <n|from:to>', 'the hidden size, or a range to sweep', sizesArgument, [13, 13] as [number, number])
    .addOption(trainerOption())
    .option('--out <file>', "write every row's score")
    .option('--json', 'print JSON');
  addReadingOptions(addRunOptions(command)).action(run);
}
