import type { Random } from '../numeric/random';
import type { Columns, Examples } from './examples';
import { type Network, randomNetwork } from './network';
import { predictNetwork } from './propagation';
import { fitRidge } from './ridge';

/** The ridge penalty on the output weights. Chosen by judgement. */
const PENALTY = 0.3;

function stacked(lower: Network, upper: Network): Network {
  return {
    inputs: lower.inputs,
    layers: [...lower.layers, ...upper.layers],
    weights: Float64Array.from([...lower.weights, ...upper.weights]),
  };
}

/** Uniform weights within ±sqrt(3 / inputs) give net inputs of about unit variance from standardised inputs. */
function randomLayer(inputs: number, size: number, random: Random): Network {
  return randomNetwork({ inputs, layers: [{ size, transfer: 'tansig' }] }, random, Math.sqrt(3 / inputs));
}

/** An extreme learning machine (Huang, Zhu and Siew 2006): a random hidden layer, and output weights by ridge least squares. */
export function fitElm(examples: Examples, hidden: number, random: Random): Network {
  const layer = randomLayer(examples.inputs.length, hidden, random);
  return stacked(layer, fitRidge({ ...examples, inputs: predictNetwork(layer, examples.inputs) }, PENALTY));
}

/** An ELM that reproduces its input. Its output weights B, transposed, make the layer g(H B'). */
function autoencoder(inputs: Columns, size: number, random: Random): Network {
  const hidden = predictNetwork(randomLayer(inputs.length, size, random), inputs);
  const { weights } = fitRidge({ inputs: hidden, targets: inputs }, PENALTY);
  // Each neuron's last weight is its bias, which stays at zero.
  const width = inputs.length + 1;
  const transposed = new Float64Array(size * width);
  for (let neuron = 0; neuron < size; neuron++) {
    for (let input = 0; input < inputs.length; input++)
      transposed[neuron * width + input] = weights[input * (size + 1) + neuron];
  }
  return { inputs: inputs.length, layers: [{ size, transfer: 'tansig' }], weights: transposed };
}

/** Stacked ELM auto-encoders under an ELM (Kasun et al. 2013). */
export function fitDeepElm(examples: Examples, encoders: number[], hidden: number, random: Random): Network {
  let { inputs } = examples;
  const layers: Network[] = [];
  for (const size of encoders) {
    const layer = autoencoder(inputs, size, random);
    layers.push(layer);
    inputs = predictNetwork(layer, inputs);
  }
  return [...layers, fitElm({ ...examples, inputs }, hidden, random)].reduce(stacked);
}
