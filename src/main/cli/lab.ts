import { type Command, InvalidArgumentError, Option } from 'commander';
import { labModelFile } from '../../core/lab/model-file';
import { type LabScores, runLab } from '../../core/lab/run';
import {
  DEFAULT_LAB_SETTINGS,
  LAB_MODEL_NAMES,
  type LabSettings,
  MOST_LAYERS,
  MOST_NEURONS,
} from '../../core/lab/settings';
import { type Layer, TRANSFERS } from '../../core/learn/network';
import { inlineRunner } from '../../core/runner';
import { percent, short } from '../../core/wording/numbers';
import { writeWhole } from '../write-whole';
import { loadReader } from './inputs';
import { addReadingOptions, addRunOptions, type ReadingFlags, repeated, trainerOption } from './options';
import { checkDestination, print, printJson, sayFindings, showProgress } from './output';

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
  const reader = await loadReader('table', [path], flags, inlineRunner());
  const { model, scores, baseline, training, testRows } = runLab(
    reader,
    { ...flags, inputs: flags.input },
    showProgress,
  );
  sayFindings(reader);
  if (flags.saveModel) await writeWhole(flags.saveModel, await labModelFile.write(model));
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
