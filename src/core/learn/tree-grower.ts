import type { Random } from '../numeric/random';
import { allocate, kernels } from '../numeric/workspace';
import { MOST_BINS } from './bins';

export interface BoostingSettings {
  rounds: number;
  /** Rounds without a better validation loss before it stops. */
  patience: number;
  /** The share of rows that each tree sees. */
  rowShare: number;
  /** How many rows set the edges of the bins. */
  edgeRows: number;
  depth: number;
  /** The learning rate, which multiplies each tree's output. */
  rate: number;
  /** Added to each leaf's curvature, to shrink its value. */
  ridge: number;
  /** The least total curvature on each side of a split: XGBoost's `min_child_weight`. */
  leastCurvature: number;
  /** The share of inputs that each split may choose from. */
  inputShare: number;
}

/** Examples in the kernels' memory: a row of bins for each, with the current derivatives of its loss. */
export interface Binned {
  rowCount: number;
  width: number;
  bins: Uint8Array;
  negativeGradient: Float32Array;
  curvature: Float32Array;
  outputs: Float32Array;
}

/** Whether a node has less curvature than its sibling. A tie goes to the left child, whose number is odd. */
function isLighter(node: number, curvature: Float64Array): boolean {
  return node % 2 === 1 ? curvature[node] <= curvature[node + 1] : curvature[node] < curvature[node - 1];
}

/**
 * Grows trees level by level from histograms, with the second-order gain and leaf values of XGBoost (Chen and Guestrin
 * 2016). Only the lighter of two siblings has its histogram counted: the other's is their parent's less that one.
 */
export class TreeGrower {
  /** For each inner node, the input that it splits and the last bin that goes left. */
  readonly splits: Int32Array;
  /** For every node, inner ones too, the step that it would take as a leaf. */
  readonly values: Float32Array;
  private readonly nodes: Uint8Array;
  /** For each inner node, the address of the histogram that its rows are added to, or 0 for none. */
  private readonly targets: Uint32Array;
  private readonly histograms: Float64Array[];
  private readonly negativeGradient: Float64Array;
  private readonly curvature: Float64Array;

  constructor(
    private readonly data: Binned,
    private readonly settings: BoostingSettings,
    private readonly random: Random,
  ) {
    const inner = 2 ** settings.depth - 1;
    this.splits = allocate(Int32Array, inner * 2);
    this.values = allocate(Float32Array, 2 * inner + 1);
    this.nodes = allocate(Uint8Array, data.rowCount);
    this.targets = allocate(Uint32Array, inner);
    this.histograms = Array.from({ length: inner }, () => allocate(Float64Array, data.width * MOST_BINS * 2));
    this.negativeGradient = new Float64Array(this.values.length);
    this.curvature = new Float64Array(this.values.length);
  }

  /** Fits one tree to the listed rows, and adds it to the outputs of all rows. */
  grow(rows: Int32Array): void {
    const { data, histograms, targets, curvature, nodes } = this;
    for (let first = 0; first < histograms.length; first = 2 * first + 1) {
      const level = Array.from({ length: first + 1 }, (_, at) => first + at);
      for (const node of level) {
        const counted = node === 0 || isLighter(node, curvature);
        if (counted) histograms[node].fill(0);
        targets[node] = counted ? histograms[node].byteOffset : 0;
      }
      kernels.addHistograms(
        targets.byteOffset,
        rows.byteOffset,
        rows.length,
        nodes.byteOffset,
        data.bins.byteOffset,
        data.width,
        MOST_BINS * 16,
        data.negativeGradient.byteOffset,
        data.curvature.byteOffset,
      );
      for (const node of level) {
        if (targets[node] === 0) this.subtractSibling(node);
        this.split(node);
      }
      kernels.descendRows(nodes.byteOffset, data.rowCount, data.bins.byteOffset, data.width, this.splits.byteOffset);
    }
    const { rate, ridge } = this.settings;
    for (let node = 0; node < this.values.length; node++)
      this.values[node] = (rate * this.negativeGradient[node]) / (curvature[node] + ridge);
    kernels.addLeafValues(data.outputs.byteOffset, nodes.byteOffset, data.rowCount, this.values.byteOffset);
  }

  private subtractSibling(node: number): void {
    const own = this.histograms[node];
    const parent = this.histograms[(node - 1) >> 1];
    const sibling = this.histograms[node % 2 === 1 ? node + 1 : node - 1];
    for (let at = 0; at < own.length; at++) own[at] = parent[at] - sibling[at];
  }

  /** Chooses a node's split. Where none gains anything, every row goes left. */
  private split(node: number): void {
    const { ridge, leastCurvature, inputShare } = this.settings;
    const histogram = this.histograms[node];
    let negativeGradient = 0;
    let curvature = 0;
    for (let at = 0; at < MOST_BINS * 2; at += 2) {
      negativeGradient += histogram[at];
      curvature += histogram[at + 1];
    }
    let best = {
      gain: (negativeGradient * negativeGradient) / (curvature + ridge),
      input: 0,
      bin: MOST_BINS,
      negativeGradient,
      curvature,
    };
    for (let input = 0; input < this.data.width; input++) {
      if (this.random.next() >= inputShare) continue;
      let leftGradient = 0;
      let leftCurvature = 0;
      for (let bin = 0; bin < MOST_BINS - 1; bin++) {
        leftGradient += histogram[(input * MOST_BINS + bin) * 2];
        leftCurvature += histogram[(input * MOST_BINS + bin) * 2 + 1];
        if (leftCurvature < leastCurvature) continue;
        const rightGradient = negativeGradient - leftGradient;
        const rightCurvature = curvature - leftCurvature;
        if (rightCurvature < leastCurvature) break;
        const gain =
          (leftGradient * leftGradient) / (leftCurvature + ridge) + rightGradient ** 2 / (rightCurvature + ridge);
        if (gain > best.gain) best = { gain, input, bin, negativeGradient: leftGradient, curvature: leftCurvature };
      }
    }
    this.splits.set([best.input, best.bin], node * 2);
    this.negativeGradient[node] = negativeGradient;
    this.curvature[node] = curvature;
    this.negativeGradient.set([best.negativeGradient, negativeGradient - best.negativeGradient], 2 * node + 1);
    this.curvature.set([best.curvature, curvature - best.curvature], 2 * node + 1);
  }
}
