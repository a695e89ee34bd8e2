import { SymmetricSystem } from '../numeric/solve';
import { allocate, kernels } from '../numeric/workspace';
import { fanIn, weightsBefore } from './network';
import type { Block, Propagation } from './propagation';

/** How many product vectors are made at a time: enough to fill the kernel's tiles, and few enough to stay in cache. */
const CHUNK = 48;
/** With fewer first-layer neurons, forming the pairs costs more than it saves. */
const PAIRS_FROM_NEURONS = 5;

const pairCount = (count: number) => (count * (count + 1)) / 2;

/**
 * The Gauss-Newton system J'J x = J'r of a network.
 *
 * For the first layer's weights, a row of J is the Kronecker product of the neurons' deltas d and the inputs x. An
 * entry in that corner of J'J is a sum of d_h d_g x_i x_j, which is symmetric in (h, g) and in (i, j) separately. So
 * each distinct sum is computed once and copied. For the other layers, J is written out a block of rows at a time,
 * with the residuals r as one more vector.
 */
export class NormalEquations {
  readonly system: SymmetricSystem;
  /** First-layer neurons handled by pairs: all or none. */
  private readonly paired: number;
  private readonly inputs: number;
  private readonly writtenCount: number;
  private readonly written: Float32Array;
  private readonly inputPairs: Float32Array;
  private readonly chunk: Float32Array;
  private readonly seeds: Float32Array;
  private readonly pairSums: Float64Array;

  constructor(private readonly pass: Propagation) {
    const { shape } = pass;
    this.system = new SymmetricSystem(weightsBefore(shape));
    this.paired = shape.layers[0].size >= PAIRS_FROM_NEURONS ? shape.layers[0].size : 0;
    this.inputs = fanIn(shape, 0);
    this.writtenCount = this.system.order - this.paired * this.inputs + 1;
    this.written = pass.vectors(this.writtenCount);
    this.inputPairs = pass.vectors(this.paired > 0 ? pairCount(this.inputs) : 0);
    this.chunk = pass.vectors(CHUNK);
    this.seeds = pass.vectors(pass.outputCount);
    this.pairSums = allocate(Float64Array, pairCount(this.paired) * pairCount(this.inputs));
  }

  build(weights: Float64Array): SymmetricSystem {
    const { pass, system, paired, inputs } = this;
    const values = pass.stride / 4;
    pass.setWeights(weights);
    system.clearFrom(paired * inputs);
    this.pairSums.fill(0);
    for (const block of pass.blocks) {
      pass.score(block);
      for (let i = 0; paired > 0 && i < inputs; i++) {
        this.multiply(
          block,
          this.inputPairs.byteOffset + pairCount(i) * pass.stride,
          block.inputs,
          i + 1,
          block.inputs + i * pass.stride,
        );
      }
      for (let start = 0; start < this.seeds.length; start += values) {
        kernels.rootCurvature(
          pass.negativeGradient.byteOffset + start * 4,
          pass.curvature.byteOffset + start * 4,
          block.length,
        );
        this.seeds.fill(0);
        this.seeds.set(pass.curvature.subarray(start, start + values), start);
        pass.backward(block, this.seeds);
        this.written.set(pass.negativeGradient.subarray(start, start + values), (this.writtenCount - 1) * values);
        this.addRows(block);
      }
    }
    kernels.spreadPairs(system.address(0, 0), system.stride * 8, this.pairSums.byteOffset, paired, inputs);
    return system;
  }

  /** Adds the block's rows for the output that was last sent backward. */
  private addRows(block: Block): void {
    const { pass, system, writtenCount, inputs } = this;
    const { shape, stride } = pass;
    const corner = this.paired * inputs;
    const written = this.written.byteOffset;
    const chunk = this.chunk.byteOffset;
    for (let layer = this.paired ? 1 : 0; layer < shape.layers.length; layer++) {
      const count = fanIn(shape, layer);
      for (let neuron = 0; neuron < shape.layers[layer].size; neuron++) {
        const out = written + (pass.weightStarts[layer] - corner + neuron * count) * stride;
        this.multiply(
          block,
          out,
          pass.layerInputs(block, layer),
          count,
          pass.deltas[layer].byteOffset + neuron * stride,
        );
      }
    }
    const rowBytes = system.stride * 8;
    kernels.addDotProducts(
      system.address(corner, corner),
      rowBytes,
      written,
      writtenCount,
      written,
      writtenCount,
      stride,
      block.length,
      true,
    );
    this.timesEachDelta(
      block,
      block.inputs,
      () => inputs,
      (done, count) =>
        kernels.addDotProducts(
          system.address(corner, done),
          rowBytes,
          written,
          writtenCount,
          chunk,
          count,
          stride,
          block.length,
          false,
        ),
    );
    const pairs = pairCount(inputs);
    this.timesEachDelta(
      block,
      pass.deltas[0].byteOffset,
      (neuron) => neuron + 1,
      (done, count) =>
        kernels.addDotProducts(
          this.pairSums.byteOffset + done * pairs * 8,
          pairs * 8,
          chunk,
          count,
          this.inputPairs.byteOffset,
          pairs,
          stride,
          block.length,
          false,
        ),
    );
  }

  /** Multiplies the leading `vectors` by each paired neuron's delta, handing the products over a chunk at a time. */
  private timesEachDelta(
    block: Block,
    vectors: number,
    countFor: (neuron: number) => number,
    consume: (done: number, count: number) => void,
  ): void {
    const { stride, deltas } = this.pass;
    let done = 0;
    let held = 0;
    for (let neuron = 0; neuron < this.paired; neuron++) {
      for (let taken = 0, count = countFor(neuron); taken < count; ) {
        const batch = Math.min(count - taken, CHUNK - held);
        this.multiply(
          block,
          this.chunk.byteOffset + held * stride,
          vectors + taken * stride,
          batch,
          deltas[0].byteOffset + neuron * stride,
        );
        taken += batch;
        held += batch;
        if (held < CHUNK) continue;
        consume(done, held);
        done += held;
        held = 0;
      }
    }
    if (held > 0) consume(done, held);
  }

  private multiply(block: Block, out: number, vectors: number, count: number, by: number): void {
    kernels.multiplyVectors(out, vectors, count, by, 0, this.pass.stride, block.length);
  }
}
