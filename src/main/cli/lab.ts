import { type Command, InvalidArgumentError, Option } from 'commander';
import { labAnalysis } from '../../core/lab/lab.analysis';
import type { LabScores } from '../../core/lab/run';
import {
  DEFAULT_LAB_SETTINGS,
  LAB_MODEL_NAMES,
  type LabSettings,
  MOST_LAYERS,
  MOST_NEURONS,
} from '../../core/lab/settings';
import { type Layer, TRANSFERS } from '../../core/learn/network';
import { percent, short } from '../../core/wording/numbers';
import { writeWhole } from '../write-whole';
import { addReadingOptions, addRunOptions, type ReadingFlags, repeated, trainerOption } from './options';
import { checkDestination, print, printJson } from './output';
import { Session } from './session';

interface Flags extends ReadingFlags, LabSettings {
  input?: string[];
  saveModel?: string;
  json?: boolean;
}

function layersArgument(text: string): Layer[] {
  const layers = (text === '0' ? [] : text.split(',')).map((part) => {
    const [size, name = 'tansig'] = part.split(':');
    const transfer = TRANSFERS.find((known) => known === name);
    if (transfer && /^[1-9]\d*$/.test(size) && Number(size) <= MOST_NEURONS) return { size: Number(size), transfer };
    throw new InvalidArgumentError(
      `Give sizes up to ${MOST_NEURONS}, as in 8:tansig,4:logsig, or 0 for none. The functions are ${TRANSFERS.join(', ')}.`,
    );
  });
  if (layers.length > MOST_LAYERS) throw new InvalidArgumentError(`Give at most ${MOST_LAYERS} layers.`);
  return layers;
}

const inBrief = (scores: LabScores) =>
  'mae' in scores ? `MAE ${short(scores.mae)}` : `accuracy ${percent(scores.accuracy, 1)}`;

async function run(path: string, flags: Flags): Promise<void> {
  if (flags.saveModel) await checkDestination(flags.saveModel, [path]);
  // One network is trained, so there is no work for a second thread.
  const session = new Session({ lab: { ...flags, inputs: flags.input } }, 1);
  const { engine } = session;
  await session.addTables({ table: [path] }, flags);
  const { model, scores, baseline, training, testRows } = await engine.result(labAnalysis);
  if (flags.saveModel) await writeWhole(flags.saveModel, await engine.file(labAnalysis, 'lab'));
  const inputs = model.inputs.map(({ name }) => name);
  if (flags.json)
    printJson({
      inputs,
      classes: model.target.levels,
      test_rows: testRows,
      epochs: training?.epochs ?? 0,
      scores,
      baseline,
    });
  else print(`On ${testRows} test rows: ${inBrief(scores)}. A linear model has ${inBrief(baseline)}.`);
}

export function define(command: Command): void {
  command
    .argument('<table>')
    .requiredOption('--target <column>', 'the number, yes/no or class to learn')
    .option('--input <column>', 'an input (default: every column that could be one)', repeated(String))
    .option('--classes', "take the target's numbers for classes")
    .addOption(new Option('--model <name>', 'the kind of network').choices(LAB_MODEL_NAMES).default('network'))
    .addOption(
      new Option('--layers <list>', 'the hidden layers')
        .argParser(layersArgument)
        .default(DEFAULT_LAB_SETTINGS.layers, '6:tansig'),
    )
    .addOption(new Option('--output <function>', "the output's transfer function").choices(TRANSFERS))
    .addOption(trainerOption())
    .option('--save-model <file>', 'save the model for "mainstay predict", by custom as NAME.lab')
    .option('--json', 'print JSON');
  addReadingOptions(addRunOptions(command)).action(run);
}
