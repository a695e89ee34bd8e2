import { InputError } from '../errors';
import { fitElm } from '../learn/elm';
import { type Examples, takeExamples } from '../learn/examples';
import { randomNetwork, STEP_TRANSFERS, weightsBefore } from '../learn/network';
import { trainByPerceptronRule } from '../learn/perceptron-rule';
import { chooseTimeLagged } from '../learn/time-lagged';
import { MOST_WEIGHTS, type Training, type TrainingOptions, trainNetwork } from '../learn/train';
import { Random } from '../numeric/random';
import type { Report } from '../runner';
import { msg } from '../wording/message';
import type { LabModel } from './model';
import type { LabSettings } from './settings';

const WEIGHT_DECAY = 0.01;
const MOST_SIGNALS = 30;

/** `split` holds the training rows, then the validation rows. An ELM has no epochs, and so no `training`. */
export function fitLab(
  all: Examples,
  split: Int32Array[],
  classes: boolean,
  settings: LabSettings,
  report: Report,
): Pick<LabModel, 'network' | 'memory'> & { training?: Training } {
  const { model, layers, trainer, seed, output = classes ? 'logsig' : 'purelin' } = settings;
  const [training, validation] = split.map((rows) => takeExamples(all, rows));
  const random = new Random(seed, 1);
  const onEpoch: TrainingOptions['onEpoch'] = (epoch, ...errors) =>
    report({ stage: msg`Training`, epoch: { run: 'lab', epoch, training: errors[0], validation: errors[1] } });
  if (model === 'elm') return { network: fitElm(training, layers[0]?.size ?? 50, random) };
  if (model === 'time-lagged') {
    if (all.inputs.length > MOST_SIGNALS)
      throw new InputError(
        msg`A time-lagged network takes at most ${MOST_SIGNALS} inputs, counting each level of a category.`,
      );
    const [learned, checked] = [training, validation].map(({ targets }, at) => ({
      steps: split[at],
      inputs: [],
      targets,
    }));
    const { chosen } = chooseTimeLagged(
      { signals: all.inputs, training: learned, validation: checked },
      { seed, trainer, onEpoch },
    );
    return { network: chosen.network, memory: chosen.memory, training: chosen };
  }
  const shape = { inputs: all.inputs.length, layers: [...layers, { size: all.targets.length, transfer: output }] };
  if (weightsBefore(shape) > MOST_WEIGHTS)
    throw new InputError(
      msg`That network has ${weightsBefore(shape)} weights; the limit is ${MOST_WEIGHTS}. Use fewer inputs or neurons.`,
    );
  if (!classes && output !== 'purelin')
    throw new InputError(msg`A ${output} output cannot reach every number. Use purelin, or make the target classes.`);
  if (output === 'compet' && all.targets.length < 2)
    throw new InputError(msg`A compet output needs three classes or more. Use hardlim for two.`);
  const trained =
    layers.length === 0 && STEP_TRANSFERS.includes(output)
      ? trainByPerceptronRule(output, { training, validation }, random)
      : trainNetwork(
          randomNetwork(shape, random),
          { training, validation },
          { trainer, onEpoch, penalties: new Float64Array(weightsBefore(shape)).fill(WEIGHT_DECAY) },
        );
  return { network: trained.network, training: trained };
}
