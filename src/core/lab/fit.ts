import { InputError } from '../errors';
import { fitElm } from '../learn/elm';
import { type Examples, takeExamples } from '../learn/examples';
import { randomNetwork, STEP_TRANSFERS, weightsBefore } from '../learn/network';
import { trainByPerceptronRule } from '../learn/perceptron-rule';
import { chooseTimeLagged, type TimeLaggedOptions } from '../learn/time-lagged';
import { MOST_WEIGHTS, type Training, type TrainingOptions, trainNetwork } from '../learn/train';
import { gather } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Report } from '../runner';
import { msg } from '../wording/message';
import type { LabModel } from './model';
import type { LabSettings } from './settings';

// These were chosen by judgement.
const WEIGHT_DECAY = 0.01;
/** An ELM's hidden size, where the settings give no layer. */
const ELM_HIDDEN = 50;
/** Each signal has several taps in the memory, so more would make too many weights. */
const MOST_SIGNALS = 30;

interface Split {
  training: Int32Array;
  validation: Int32Array;
}

/** An ELM has no epochs, and so no `training`. */
type Fitted = Pick<LabModel, 'network' | 'memory'> & { training?: Training };

function fitTimeLagged(all: Examples, split: Split, options: TimeLaggedOptions): Fitted {
  if (all.inputs.length > MOST_SIGNALS)
    throw new InputError(
      msg`A time-lagged network takes at most ${MOST_SIGNALS} inputs, counting each level of a category.`,
    );
  // Every input goes through the memory, so none is given directly.
  const moments = (steps: Int32Array) => ({
    steps,
    inputs: [],
    targets: all.targets.map((column) => gather(column, steps)),
  });
  const { chosen } = chooseTimeLagged(
    { signals: all.inputs, training: moments(split.training), validation: moments(split.validation) },
    options,
  );
  return { network: chosen.network, memory: chosen.memory, training: chosen };
}

/** Fits the kind of network that the settings name. `classes` says whether the target is a category. */
export function fitLab(all: Examples, split: Split, classes: boolean, settings: LabSettings, report: Report): Fitted {
  const { model, layers, trainer, seed } = settings;
  const onEpoch: TrainingOptions['onEpoch'] = (epoch, training, validation) =>
    report({ stage: msg`Training`, epoch: { run: 'lab', epoch, training, validation } });
  if (model === 'time-lagged') return fitTimeLagged(all, split, { seed, trainer, onEpoch });
  const random = new Random(seed, 1);
  const training = takeExamples(all, split.training);
  if (model === 'elm') return { network: fitElm(training, layers[0]?.size ?? ELM_HIDDEN, random) };

  const validation = takeExamples(all, split.validation);
  const output = settings.output ?? (classes ? 'logsig' : 'purelin');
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
