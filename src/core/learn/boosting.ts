import { indices } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { allocate, copyIn, kernels, padded, withWorkspace } from '../numeric/workspace';
import { binEdges, fillBins } from './bins';
import { type Examples, LOSSES } from './examples';
import type { Learner } from './learner';
import { type BoostingSettings, TreeGrower } from './tree-grower';

/** Complete binary trees of one depth, laid end to end. A row goes right where its input is above the threshold. */
export interface Booster {
  kind: 'boosting';
  depth: number;
  /** The input that each inner node splits on. */
  inputs: Int32Array;
  thresholds: Float32Array;
  /** The value of every node. That of a leaf is the tree's output. */
  values: Float32Array;
}

/** Chosen by judgement: the trees are shallow and heavily shrunk, as suits rare events. */
const DEFAULTS: BoostingSettings = {
  depth: 3,
  rate: 0.1,
  ridge: 10,
  leastCurvature: 3,
  inputShare: 0.5,
  rounds: 400,
  patience: 20,
  rowShare: 0.5,
  edgeRows: 4000,
};

/** Rows go through all the trees this many at a time, so that they stay in cache. */
const CACHED_ROWS = 1024;

// Positions in the list of sets, whose rows are stacked in this order.
const TRAINING = 0;
const VALIDATION = 1;

/** Histogram gradient boosting (Friedman 2001; Ke et al. 2017), with Newton steps and validation stopping. */
export const boosting: Learner<Booster> = {
  fit({ training, validation }, { loss, seed, boosting: given }) {
    const settings = { ...DEFAULTS, ...given };
    const sets = validation ? [training, validation] : [training];
    const counts = sets.map(({ targets }) => targets[0].length);
    const starts = [0, padded(counts[0])];
    const rowCount = starts[1] + padded(counts[1] ?? 0);
    const width = training.inputs.length;
    const edges = training.inputs.map((column) => binEdges(column, settings.edgeRows));
    return withWorkspace(() => {
      const stacked = (pick: (set: Examples, count: number) => ArrayLike<number>) => {
        const values = allocate(Float32Array, rowCount);
        for (const [at, set] of sets.entries()) values.set(pick(set, counts[at]), starts[at]);
        return values;
      };
      const targets = stacked((set) => set.targets[0]);
      const weights = stacked((set, count) => set.weights ?? new Float32Array(count).fill(1));
      const offsets = stacked((set) => set.offsets ?? []);
      const outputs = allocate(Float32Array, rowCount);
      const negativeGradient = allocate(Float32Array, rowCount);
      const curvature = allocate(Float32Array, rowCount);
      const bins = allocate(Uint8Array, rowCount * width);
      for (const [at, set] of sets.entries()) {
        for (const [input, column] of set.inputs.entries())
          fillBins(bins.subarray(starts[at] * width + input), width, column, edges[input]);
      }
      /** Gives a set's loss, and brings its rows' gradients and curvatures up to date. */
      const updateLoss = (set: number) => {
        const address = ({ byteOffset }: Float32Array) => byteOffset + starts[set] * 4;
        return kernels.lossTerms(
          LOSSES.indexOf(loss),
          address(outputs),
          address(targets),
          address(weights),
          address(offsets),
          address(negativeGradient),
          address(curvature),
          padded(counts[set]),
        );
      };

      const random = new Random(seed);
      // Each tree samples a window of one shuffle, which is far cheaper than a new sample. The shuffle is laid out
      // twice, so that a window can wrap around its end.
      const order = random.shuffle(indices(counts[0]));
      const twice = allocate(Int32Array, 2 * counts[0]);
      for (const start of [0, counts[0]]) twice.set(order, start);
      const grower = new TreeGrower({ rowCount, width, bins, negativeGradient, curvature, outputs }, settings, random);
      const model = { inputs: [] as number[], thresholds: [] as number[], values: [] as number[] };
      let best = { loss: validation ? updateLoss(VALIDATION) : 0, rounds: 0 };
      for (let round = 1; round <= settings.rounds && round - best.rounds <= settings.patience; round++) {
        updateLoss(TRAINING);
        const first = random.below(counts[0]);
        grower.grow(twice.subarray(first, first + Math.ceil(settings.rowShare * counts[0])));
        for (let at = 0; at < grower.splits.length; at += 2) {
          model.inputs.push(grower.splits[at]);
          model.thresholds.push(edges[grower.splits[at]][grower.splits[at + 1]] ?? Infinity);
        }
        model.values.push(...grower.values);
        if (validation) {
          const validationLoss = updateLoss(VALIDATION);
          if (validationLoss < best.loss) best = { loss: validationLoss, rounds: round };
        } else best.rounds = round;
      }
      const inner = 2 ** settings.depth - 1;
      return {
        kind: 'boosting',
        depth: settings.depth,
        inputs: new Int32Array(model.inputs.slice(0, best.rounds * inner)),
        thresholds: new Float32Array(model.thresholds.slice(0, best.rounds * inner)),
        values: new Float32Array(model.values.slice(0, best.rounds * (2 * inner + 1))),
      };
    });
  },

  /** Each split on a row's path credits its input with the change in value (Saabas's method). */
  addParts({ depth, inputs: splitInputs, thresholds, values }, inputs, parts) {
    const inner = 2 ** depth - 1;
    const trees = splitInputs.length / inner;
    const rowCount = inputs[0].length;
    withWorkspace(() => {
      const copies = new Map([...new Set(parts)].map((part) => [part, copyIn(part)]));
      const addresses = (vectors: Float32Array[]) =>
        copyIn(Uint32Array.from(vectors, ({ byteOffset }) => byteOffset)).byteOffset;
      const to = addresses(parts.map((part) => copies.get(part) as Float32Array));
      const from = addresses(inputs.map(copyIn));
      const splits = copyIn(splitInputs).byteOffset;
      const limits = copyIn(thresholds).byteOffset;
      const nodes = copyIn(values).byteOffset;
      for (let first = 0; first < rowCount; first += CACHED_ROWS) {
        kernels.creditPaths(
          to,
          from,
          first,
          Math.min(rowCount, first + CACHED_ROWS),
          splits,
          limits,
          nodes,
          trees,
          depth,
        );
      }
      for (const [part, copy] of copies) part.set(copy);
    });
    // The constant is the sum of the trees' root values.
    return values.reduce((roots, value, node) => roots + (node % (2 * inner + 1) === 0 ? value : 0), 0);
  },
};
