import type { Command } from 'commander';
import { parseJsonFile } from '../../core/formats/json-file';
import { significant } from '../../core/numeric/arrays';
import type { DiagnosisOptions } from '../../core/structures/diagnose';
import { diagnosisAnalysis } from '../../core/structures/diagnosis.analysis';
import { DIAGNOSIS_TRAINER, structureSchema } from '../../core/structures/structure';
import { findingVerdict } from '../../core/structures/verdict';
import { msg } from '../../core/wording/message';
import { readInput } from './files';
import {
  addReadingOptions,
  addRunOptions,
  numberBetween,
  type ReadingFlags,
  type RunFlags,
  trainerOption,
} from './options';
import { printColumns, printJson } from './output';
import { Session } from './session';

async function run(
  described: string,
  path: string,
  flags: ReadingFlags & RunFlags & DiagnosisOptions & { json?: boolean },
): Promise<void> {
  const { trainer, seed, seconds } = flags;
  const structure = await parseJsonFile(await readInput(described), structureSchema, msg`a structure`);
  const session = new Session({ structure, diagnosis: { trainer, seed, seconds } }, flags.threads);
  await session.addTables({ frequencies: [path] }, flags);
  const { results, calibration, test } = await session.engine.result(diagnosisAnalysis);
  if (!flags.json) return printColumns(results.map((result) => [result.label, findingVerdict(structure, result)]));
  printJson({
    results: results.map((result) => ({
      ...result,
      probability: significant(result.probability),
      candidates: result.candidates.map(({ element, loss, probability }) => ({
        element,
        loss: significant(loss),
        probability: significant(probability),
      })),
      verdict: findingVerdict(structure, result),
    })),
    calibration: {
      described_hz: calibration.described,
      calibrated_hz: calibration.calibrated,
      stiffness_factors: calibration.factors,
    },
    networks: { brier: test.brier, located: test.located, loss_error: test.lossError },
  });
}

export function define(command: Command): void {
  command
    .argument('<structure.json>')
    .argument('<measured>', 'a row of frequencies for each measurement, the intact state first')
    .addOption(trainerOption(DIAGNOSIS_TRAINER))
    .option(
      '--seconds <n>',
      "train each element's network for this long, to compare trainers; the result then varies",
      numberBetween(0.01, 600, false),
    )
    .option('--json', 'print JSON');
  addReadingOptions(addRunOptions(command)).action(run);
}
