import { sum } from '../numeric/arrays';
import { allocate, kernels, padded, staggered, withWorkspace } from '../numeric/workspace';
import { type Columns, type Examples, LOSSES, type Loss } from './examples';
import { fanIn, type Network, type Shape, TRANSFERS, weightsBefore } from './network';

/** The most rows in a block: few enough to stay in cache, and to sum in float32 without harm. */
const MOST_BLOCK_ROWS = 656;

/** Addresses of one block of rows. Its inputs end with a vector of ones, for the bias. */
export interface Block {
  first: number;
  /** The number of rows, after padding with rows of no weight. */
  length: number;
  inputs: number;
  targets: number;
  weights: number;
  offsets: number;
}

/** Runs a network forward and backward over examples held in the kernels' memory, a block of rows at a time. */
export class Propagation {
  readonly blocks: Block[] = [];
  readonly totalWeight: number;
  /** Bytes from one vector to the next. */
  readonly stride: number;
  /** For each layer, its outputs followed by a vector of ones. */
  readonly activations: Float32Array[];
  /** For each layer, the derivative with respect to its net inputs of whatever was last sent backward. */
  readonly deltas: Float32Array[];
  /** For each output, the negative of the loss's first derivative, and its second derivative. */
  readonly negativeGradient: Float32Array;
  readonly curvature: Float32Array;
  readonly weightStarts: number[];
  private readonly slopes: Float32Array[];
  private readonly weights: Float32Array;

  constructor(
    readonly shape: Shape,
    examples: Examples,
    private readonly loss: Loss,
  ) {
    const rows = (examples.inputs[0] ?? examples.targets[0]).length;
    const blockRows = padded(rows / Math.max(1, Math.ceil(rows / MOST_BLOCK_ROWS)));
    this.stride = staggered(blockRows) * 4;
    const ones = new Float32Array(rows).fill(1);
    const { inputs, targets, weights = ones, offsets = new Float32Array(rows) } = examples;
    this.totalWeight = sum(weights);
    for (let first = 0; first < rows; first += blockRows) {
      const copy = (columns: Columns) => {
        const vectors = this.vectors(columns.length);
        for (const [at, column] of columns.entries())
          vectors.set(column.subarray(first, first + blockRows), (at * this.stride) / 4);
        return vectors.byteOffset;
      };
      const length = padded(Math.min(blockRows, rows - first));
      this.blocks.push({
        first,
        length,
        inputs: copy([...inputs, ones]),
        targets: copy(targets),
        weights: copy([weights]),
        offsets: copy([offsets]),
      });
    }
    this.activations = shape.layers.map(({ size }) => this.vectors(size + 1).fill(1));
    this.slopes = shape.layers.map(({ size }) => this.vectors(size));
    this.deltas = shape.layers.map(({ size }) => this.vectors(size));
    this.negativeGradient = this.vectors(this.outputCount);
    this.curvature = this.vectors(this.outputCount);
    this.weightStarts = shape.layers.map((_, layer) => weightsBefore(shape, layer));
    this.weights = allocate(Float32Array, weightsBefore(shape));
  }

  get outputCount(): number {
    return this.shape.layers[this.shape.layers.length - 1].size;
  }

  vectors(count: number): Float32Array {
    return allocate(Float32Array, (count * this.stride) / 4);
  }

  setWeights(weights: Float64Array): void {
    this.weights.set(weights);
  }

  layerInputs(block: Block, layer: number): number {
    return layer === 0 ? block.inputs : this.activations[layer - 1].byteOffset;
  }

  forward(block: Block): void {
    const { shape, stride } = this;
    shape.layers.forEach(({ size, transfer }, layer) => {
      const out = this.activations[layer].byteOffset;
      const count = fanIn(shape, layer);
      kernels.combineVectors(
        out,
        size,
        this.layerInputs(block, layer),
        count,
        this.weightAddress(layer),
        count * 4,
        4,
        stride,
        block.length,
      );
      kernels.activate(TRANSFERS.indexOf(transfer), out, this.slopes[layer].byteOffset, size, stride, block.length);
    });
  }

  /** Runs the block forward and gives its loss, leaving `negativeGradient` and `curvature` set. */
  score(block: Block): number {
    this.forward(block);
    const outputs = this.activations[this.activations.length - 1].byteOffset;
    let total = 0;
    for (let at = 0; at < this.outputCount * this.stride; at += this.stride) {
      total += kernels.lossTerms(
        LOSSES.indexOf(this.loss),
        outputs + at,
        block.targets + at,
        block.weights,
        block.offsets,
        this.negativeGradient.byteOffset + at,
        this.curvature.byteOffset + at,
        block.length,
      );
    }
    return total;
  }

  /**
   * Back-propagation (Rumelhart, Hinton and Williams 1986). Fills `deltas` from `seeds`, which has a vector of
   * derivatives for each output. If `atInputs` is given, it gets the derivatives with respect to the inputs.
   */
  backward(block: Block, seeds: Float32Array, atInputs?: Float32Array): void {
    const { shape, stride } = this;
    let from = seeds.byteOffset;
    for (let layer = shape.layers.length - 1; layer >= 0; layer--) {
      const { size } = shape.layers[layer];
      const deltas = this.deltas[layer].byteOffset;
      kernels.multiplyVectors(deltas, from, size, this.slopes[layer].byteOffset, stride, stride, block.length);
      const below = layer === 0 ? atInputs : this.deltas[layer - 1];
      if (!below) return;
      const count = fanIn(shape, layer);
      from = below.byteOffset;
      kernels.combineVectors(
        from,
        count - 1,
        deltas,
        size,
        this.weightAddress(layer),
        4,
        count * 4,
        stride,
        block.length,
      );
    }
  }

  totalLoss(weights: Float64Array): number {
    this.setWeights(weights);
    return this.blocks.reduce((total, block) => total + this.score(block), 0);
  }

  /** Writes the negative gradient of the total loss to `out`, which must be in the kernels' memory. */
  descentDirection(weights: Float64Array, out: Float64Array): void {
    this.setWeights(weights);
    out.fill(0);
    for (const block of this.blocks) {
      this.score(block);
      this.backward(block, this.negativeGradient);
      this.shape.layers.forEach(({ size }, layer) => {
        const count = fanIn(this.shape, layer);
        kernels.addDotProducts(
          out.byteOffset + this.weightStarts[layer] * 8,
          count * 8,
          this.deltas[layer].byteOffset,
          size,
          this.layerInputs(block, layer),
          count,
          this.stride,
          block.length,
          false,
        );
      });
    }
  }

  private weightAddress(layer: number): number {
    return this.weights.byteOffset + this.weightStarts[layer] * 4;
  }
}

/** Runs the network forward a block at a time, and collects the `count` vectors that `read` then gives. */
function collect(
  network: Network,
  inputs: Columns,
  count: number,
  prepare: (pass: Propagation) => (block: Block) => Float32Array,
): Columns {
  if (inputs.length !== network.inputs)
    throw new RangeError(`Got ${inputs.length} inputs, expected ${network.inputs}.`);
  return withWorkspace(() => {
    const pass = new Propagation(network, { inputs, targets: [] }, 'squared');
    const rows = inputs[0].length;
    const columns = Array.from({ length: count }, () => new Float32Array(rows));
    const read = prepare(pass);
    pass.setWeights(network.weights);
    for (const block of pass.blocks) {
      pass.forward(block);
      const vectors = read(block);
      columns.forEach((column, at) => {
        const start = (at * pass.stride) / 4;
        column.set(vectors.subarray(start, start + Math.min(block.length, rows - block.first)), block.first);
      });
    }
    return columns;
  });
}

/** The network's outputs, a column for each. */
export function predictNetwork(network: Network, inputs: Columns): Columns {
  const last = network.layers.length - 1;
  return collect(network, inputs, network.layers[last].size, (pass) => () => pass.activations[last]);
}

/** For each input, the derivative of one output with respect to it, row by row. */
export function inputSlopes(network: Network, inputs: Columns, output = 0): Columns {
  return collect(network, inputs, inputs.length, (pass) => {
    const seeds = pass.vectors(pass.outputCount).fill(1, (output * pass.stride) / 4, ((output + 1) * pass.stride) / 4);
    const slopes = pass.vectors(inputs.length);
    return (block) => {
      pass.backward(block, seeds, slopes);
      return slopes;
    };
  });
}
