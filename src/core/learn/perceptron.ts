import { sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Examples } from './examples';
import type { Learner } from './learner';
import { type Network, randomNetwork, singleHiddenLayer, weightsBefore } from './network';
import { applyScales, rangeScale, type Scale } from './scaling';
import { trainNetwork } from './train';

/** A network with one hidden logsig layer, and the scaling of its inputs. */
export interface Perceptron {
  kind: 'ann';
  network: Network;
  scales: Scale[];
}

// Without weight decay, Levenberg-Marquardt fits noise within a few epochs. The amounts are chosen by judgement.
const HIDDEN_DECAY = 0.3;
const OUTPUT_DECAY = 0.03;

/** Below this change in a net input, the derivative stands in for a quotient that would be mostly rounding. */
const TINY_CHANGE = 1e-6;

/** Training stops when an epoch gains less log-likelihood than this, which is what one useless weight gains on average. */
const NEGLIGIBLE_GAIN = 0.5;

const logsig = (net: number) => 1 / (1 + Math.exp(-net));

/** A multilayer perceptron with one hidden layer, trained with weight decay and validation stopping. */
export const perceptron: Learner<Perceptron> = {
  fit({ training, validation }, { loss, seed, hidden = 5, trainer, onEpoch }) {
    const scales = training.inputs.map((column) => ({ ...rangeScale(column), centre: sum(column) / column.length }));
    const scaled = (set: Examples) => ({ ...set, inputs: applyScales(set.inputs, scales) });
    const start = randomNetwork(singleHiddenLayer(scales.length, hidden), new Random(seed));
    // The last weight is the output's bias, which is not penalised.
    const penalties = start.weights
      .map((_, at) => (at < weightsBefore(start, 1) ? HIDDEN_DECAY : OUTPUT_DECAY))
      .fill(0, -1);
    const sets = { training: scaled(training), validation: validation && scaled(validation) };
    return {
      kind: 'ann',
      scales,
      network: trainNetwork(start, sets, {
        loss,
        trainer,
        onEpoch,
        penalties,
        tolerance: NEGLIGIBLE_GAIN,
      }).network,
    };
  },

  /**
   * DeepLIFT's rescale rule (Shrikumar, Greenside and Kundaje 2017). Each neuron's change from its output for the
   * average row is shared among the inputs, in proportion to their parts in the change of its net input.
   */
  addParts({ network: { weights, layers }, scales }, inputs, parts) {
    const scaled = applyScales(inputs, scales);
    const width = scaled.length + 1;
    const hidden = layers[0].size;
    const net = new Float64Array(scaled[0].length);
    let constant = weights[weights.length - 1];
    for (let neuron = 0; neuron < hidden; neuron++) {
      const bias = weights[neuron * width + width - 1];
      const reference = logsig(bias);
      const outputWeight = weights[hidden * width + neuron];
      constant += outputWeight * reference;
      net.fill(0);
      scaled.forEach((column, input) => {
        const weight = weights[neuron * width + input];
        for (let row = 0; row < net.length; row++) net[row] += weight * column[row];
      });
      const multiplier = net.map(
        (change) =>
          outputWeight *
          (Math.abs(change) < TINY_CHANGE ? reference * (1 - reference) : (logsig(bias + change) - reference) / change),
      );
      scaled.forEach((column, input) => {
        const weight = weights[neuron * width + input];
        const part = parts[input];
        for (let row = 0; row < net.length; row++) part[row] += multiplier[row] * weight * column[row];
      });
    }
    return constant;
  },
};
