import { type Command, InvalidArgumentError } from 'commander';
import { aucBand } from '../../core/learn/metrics';
import type { SweepOptions } from '../../core/learn/sweep';
import { sweepAnalysis } from '../../core/pipes/sweep.analysis';
import { translate } from '../../core/wording/translate';
import { addReadingOptions, addRunOptions, type ReadingFlags, type RunFlags, trainerOption } from './options';
import { checkOutput, print, printJson, writeOutput } from './output';
import { Session } from './session';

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
  const session = new Session({ sweep: flags }, flags.threads);
  await checkOutput(flags.out, [path]);
  await session.addTables({ labelled: [path] }, { ...flags, map: [...(flags.map ?? []), ['target', flags.target]] });
  const result = await session.engine.result(sweepAnalysis);
  if (flags.out) await writeOutput(await session.engine.table(sweepAnalysis, 'scores'), flags.out);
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
