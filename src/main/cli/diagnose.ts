import type { Command } from 'commander';
import { parseJsonFile } from '../../core/formats/json-file';
import { significant } from '../../core/numeric/arrays';
import { type DiagnosisOptions, diagnose } from '../../core/structures/diagnose';
import { readMeasured } from '../../core/structures/measured';
import { DIAGNOSIS_TRAINER, structureSchema } from '../../core/structures/structure';
import { findingVerdict } from '../../core/structures/verdict';
import { readSettled } from '../../core/table/reader';
import { msg } from '../../core/wording/message';
import { Team } from '../jobs/team';
import { loadReader, readInput } from './inputs';
import {
  addReadingOptions,
  addRunOptions,
  numberBetween,
  type ReadingFlags,
  type RunFlags,
  trainerOption,
} from './options';
import { printColumns, printJson, sayFindings, showProgress } from './output';

async function run(
  described: string,
  path: string,
  flags: ReadingFlags & RunFlags & DiagnosisOptions & { json?: boolean },
): Promise<void> {
  const runner = new Team(flags.threads).runner(showProgress);
  const structure = await parseJsonFile(await readInput(described), structureSchema, msg`a structure`);
  const reader = await loadReader('frequencies', [path], flags, runner);
  const { results, calibration, test } = await diagnose(structure, readSettled(reader, readMeasured), flags, runner);
  sayFindings(reader);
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
