// Reads a trained network by name and by neuron, for drawing it.
import { fanIn, type Network, weightsBefore } from '../learn/network';
import { msg, type Text } from '../wording/message';
import type { LabModel } from './model';
import { encodedNames } from './variables';

/** What feeds each of the network's inputs. With a memory, each signal is followed by its taps. */
export function inputNames({ inputs, target, memory }: Omit<LabModel, 'network'>): Text[] {
  const signals = inputs.flatMap(encodedNames);
  if (!memory) return signals;
  const earlierTargets = encodedNames(target).map((name) => msg`Earlier ${name}`);
  const taps = Array.from({ length: memory.depth }, (_, at) => msg`tap ${at + 1}`);
  return [...earlierTargets, ...signals].flatMap((signal) => [signal, ...taps]);
}

/** The weight that a neuron gives to one neuron of the layer before, or to one input. Everything counts from 0. */
export function weightOf(network: Network, layer: number, neuron: number, input: number): number {
  return network.weights[weightsBefore(network, layer) + neuron * fanIn(network, layer) + input];
}

export function biasOf(network: Network, layer: number, neuron: number): number {
  return weightOf(network, layer, neuron, fanIn(network, layer) - 1);
}
