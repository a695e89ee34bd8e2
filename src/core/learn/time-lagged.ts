import { gather } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Columns, Examples } from './examples';
import { type Memory, memoryTaps } from './memory';
import { type Layer, type Network, randomNetwork } from './network';
import { inputSlopes, predictNetwork } from './propagation';
import { fitRidge } from './ridge';
import { type Training, type TrainingOptions, trainNetwork } from './train';

/** Examples that each read the memory at one time step of the signals. Their own `inputs` go straight to the network. */
export interface TimedExamples extends Examples {
  steps: Int32Array;
}

export interface Sequence {
  /** The series that feed the memory: in order of time, scaled, and with no gaps. */
  signals: Columns;
  training: TimedExamples;
  validation: TimedExamples;
}

/** A focused time-lagged network: memory at the input only, then a perceptron. */
export interface TimeLagged extends Training {
  memory: Memory;
}

export interface TimeLaggedOptions extends Pick<TrainingOptions, 'trainer' | 'onEpoch'> {
  seed: number;
}

// These settings are chosen by judgement.
const WEIGHT_DECAY = 2;
/** With fewer training rows than this, the decay shrinks in proportion, so that it does not swamp them. */
const FULL_DECAY_ROWS = 2000;
/** The first weights lie within this, divided by the square root of the number of inputs. */
const FIRST_WEIGHT_LIMIT = 0.5;
const LEAST_MU = 0.01;
const MOST_MU = 1;
const MU_ROUNDS = 4;
/** Epochs between moves of mu. A second-order epoch does the work of many others. */
const ROUND_EPOCHS = { lm: 3, other: 60 };
/** Just enough of a ridge penalty to keep a projection on collinear taps solvable. */
const PROJECTION_PENALTY = 1e-3;

const tapCache = new WeakMap<Memory, { signals: Columns; taps: Columns; slopes: Columns }>();

/** The taps of all the signals, and their derivatives with respect to mu. The last result for each memory is kept. */
function tapsOf(memory: Memory, signals: Columns): { taps: Columns; slopes: Columns } {
  let known = tapCache.get(memory);
  if (known?.signals !== signals) {
    const each = signals.map((signal) => memoryTaps(memory, signal));
    known = { signals, taps: each.flatMap(({ taps }) => taps), slopes: each.flatMap(({ slopes }) => slopes) };
    tapCache.set(memory, known);
  }
  return known;
}

/** The examples as the network gets them: the taps at each one's time step, followed by its own inputs. */
function withTaps(taps: Columns, moments: TimedExamples): Examples {
  return { ...moments, inputs: [...taps.map((tap) => gather(tap, moments.steps)), ...moments.inputs] };
}

export function predictTimeLagged(
  { memory, network }: Pick<TimeLagged, 'memory' | 'network'>,
  signals: Columns,
  moments: TimedExamples,
): Columns {
  return predictNetwork(network, withTaps(tapsOf(memory, signals).taps, moments).inputs);
}

/**
 * Half the weighted squared error, and its true derivative with respect to mu, through the whole recursion. The weights
 * will adapt to a new mu, so `netSlope` and the Gauss-Newton `curvature` leave out what a linear change in them could absorb.
 */
export function muGradient(memory: Memory, network: Network, signals: Columns, moments: TimedExamples) {
  const { taps, slopes: tapSlopes } = tapsOf(memory, signals);
  const { inputs, targets, weights } = withTaps(taps, moments);
  const total = { loss: 0, slope: 0, netSlope: 0, curvature: 0 };
  predictNetwork(network, inputs).forEach((outputs, output) => {
    const byInput = inputSlopes(network, inputs, output);
    const outputSlopes = outputs.map((_, row) =>
      tapSlopes.reduce((slope, tap, at) => slope + byInput[at][row] * tap[moments.steps[row]], 0),
    );
    const [absorbed] = predictNetwork(
      fitRidge({ inputs, targets: [outputSlopes], weights }, PROJECTION_PENALTY),
      inputs,
    );
    for (let row = 0; row < outputs.length; row++) {
      const error = outputs[row] - targets[output][row];
      const weight = weights?.[row] ?? 1;
      total.loss += (weight * error ** 2) / 2;
      total.slope += weight * error * outputSlopes[row];
      total.netSlope += weight * error * (outputSlopes[row] - absorbed[row]);
      total.curvature += weight * (outputSlopes[row] - absorbed[row]) ** 2;
    }
  });
  return total;
}

/** Moves mu by a Newton step, which may at most double or halve it. */
function moveMu(memory: Memory, network: Network, { signals, training }: Sequence): Memory {
  const { netSlope, curvature } = muGradient(memory, network, signals, training);
  const mu = memory.mu - (netSlope / curvature || 0);
  const lowest = Math.max(LEAST_MU, memory.mu / 2);
  const highest = Math.min(MOST_MU, 2 * memory.mu);
  return { ...memory, mu: Math.max(lowest, Math.min(highest, mu)) };
}

/** Trains the weights and mu by turns, and keeps the epoch with the least validation error. */
export function trainTimeLagged(
  sequence: Sequence,
  first: Memory,
  layers: Layer[],
  { seed, trainer = 'lm', onEpoch }: TimeLaggedOptions,
): TimeLagged {
  const { signals, training, validation } = sequence;
  const inputs = signals.length * (first.depth + 1) + training.inputs.length;
  let memory = { ...first };
  let network = randomNetwork({ inputs, layers }, new Random(seed, inputs), FIRST_WEIGHT_LIMIT / Math.sqrt(inputs));
  const penalties = network.weights.map(() => WEIGHT_DECAY * Math.min(1, training.steps.length / FULL_DECAY_ROWS));
  const errors: Training['errors'] = { training: [], validation: [], test: [] };
  const swarms: Training['swarms'] = [];
  let best = { memory, network, bestEpoch: 0 };
  for (let round = 0; round < MU_ROUNDS; round++) {
    if (round > 0 && memory.kind !== 'delay') memory = moveMu(memory, network, sequence);
    const { taps } = tapsOf(memory, signals);
    const done = errors.training.length;
    const run = trainNetwork(
      network,
      { training: withTaps(taps, training), validation: withTaps(taps, validation) },
      {
        trainer,
        penalties,
        epochs: ROUND_EPOCHS[trainer === 'lm' ? 'lm' : 'other'],
        onEpoch: (epoch, ...both) => onEpoch?.(done + epoch, ...both),
      },
    );
    errors.training.push(...run.errors.training);
    errors.validation.push(...run.errors.validation);
    for (const [first, last] of run.swarms ?? []) swarms.push([done + first, done + last]);
    network = run.network;
    if (round > 0 && errors.validation[done + run.bestEpoch] >= errors.validation[best.bestEpoch]) break;
    best = { memory, network, bestEpoch: done + run.bestEpoch };
  }
  return { ...best, errors, swarms, epochs: errors.training.length - 1 };
}

/** The memories that are tried, each with its first mu. Chosen by judgement. */
const MEMORIES: Memory[] = [
  { kind: 'gamma', depth: 3, mu: 0.3 },
  { kind: 'gamma', depth: 6, mu: 0.3 },
  { kind: 'feedback', depth: 1, mu: 0.2 },
  { kind: 'delay', depth: 2, mu: 1 },
  { kind: 'delay', depth: 6, mu: 1 },
];
/** The sizes tried by Nguyễn Hướng Điền, Hoàng Thanh Vân and Hoàng Phúc Lâm (2009). */
const HIDDEN_SIZES = [3, 5, 10];

export interface Trial {
  memory: Memory;
  hidden: number;
  error: number;
}

/** Chooses the memory and its depth, and then the hidden size, on validation error. */
export function chooseTimeLagged(
  sequence: Sequence,
  options: TimeLaggedOptions,
): { chosen: TimeLagged; trials: Trial[] } {
  const train = (memory: Memory, size: number) =>
    trainTimeLagged(
      sequence,
      memory,
      [
        { size, transfer: 'tansig' },
        { size: sequence.training.targets.length, transfer: 'purelin' },
      ],
      options,
    );
  const errorOf = ({ errors, bestEpoch }: TimeLagged) => errors.validation[bestEpoch];
  const runs = MEMORIES.map((memory) => train(memory, HIDDEN_SIZES[0]));
  const best = () => runs.reduce((least, run) => (errorOf(run) < errorOf(least) ? run : least));
  const { memory } = best();
  runs.push(...HIDDEN_SIZES.slice(1).map((size) => train(memory, size)));
  return {
    chosen: best(),
    trials: runs.map((run) => ({ memory: run.memory, hidden: run.network.layers[0].size, error: errorOf(run) })),
  };
}
