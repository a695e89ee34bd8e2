import { indices } from '../numeric/arrays';
import type { Random } from '../numeric/random';
import type { Examples } from './examples';
import type { Network, Transfer } from './network';
import type { Sets, Training } from './train';

/** Chosen by judgement. */
const MOST_EPOCHS = 100;

/**
 * The perceptron rule (Rosenblatt 1958) for one layer of step neurons, w += (t - a) p, with targets of 0 and 1. It need
 * not settle where no line separates the classes, so the epoch with the fewest validation mistakes is kept.
 */
export function trainByPerceptronRule(
  transfer: Transfer,
  { training, validation = training }: Sets,
  random: Random,
): Training {
  const width = training.inputs.length + 1;
  const size = training.targets.length;
  const weights = new Float64Array(size * width);
  /** Goes through the rows once, learning from each if asked to, and gives the share that it got wrong. */
  const runEpoch = ({ inputs, targets }: Examples, order: Int32Array, learn: boolean) => {
    let count = 0;
    for (const row of order) {
      const p = [...inputs.map((column) => column[row]), 1];
      const nets = targets.map((_, neuron) =>
        p.reduce((net, value, at) => net + value * weights[neuron * width + at], 0),
      );
      const winner = nets.indexOf(Math.max(...nets));
      const errors = nets.map(
        (net, neuron) => targets[neuron][row] - Number(transfer === 'compet' ? neuron === winner : net >= 0),
      );
      if (errors.some(Boolean)) count++;
      if (!learn) continue;
      for (let at = 0; at < weights.length; at++) weights[at] += errors[Math.floor(at / width)] * p[at % width];
    }
    return count / order.length;
  };
  const trainingRows = indices(training.targets[0].length);
  const validationRows = indices(validation.targets[0].length);
  const errors: Training['errors'] = { training: [], validation: [], test: [] };
  let best = { weights: weights.slice(), epoch: 0 };
  for (let epoch = 0; epoch <= MOST_EPOCHS && errors.training.at(-1) !== 0; epoch++) {
    random.shuffle(trainingRows);
    errors.training.push(runEpoch(training, trainingRows, epoch > 0));
    errors.validation.push(runEpoch(validation, validationRows, false));
    if (errors.validation[epoch] <= errors.validation[best.epoch]) best = { weights: weights.slice(), epoch };
  }
  const network: Network = { inputs: width - 1, layers: [{ size, transfer }], weights: best.weights };
  return { network, errors, epochs: errors.training.length - 1, bestEpoch: best.epoch };
}
