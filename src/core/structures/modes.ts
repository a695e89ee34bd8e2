import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { assemble } from './finite-elements';
import type { Structure } from './structure';

export interface Mode {
  hertz: number;
  /** The deflection at each node, scaled so that the largest is 1. */
  shape: number[];
  /** Each element's share of the strain energy, which is also the slope of log(f^2) against the log of its stiffness. */
  energy: number[];
}

/** A later peak must be this much larger to count, so that rounding cannot flip a shape that has equal peaks. */
const PEAK_MARGIN = 1.001;

/** Solves K x = w^2 M x as a standard symmetric problem, through M's Cholesky factor. A rigid-body mode is left out. */
export class ModalModel {
  readonly positions: number[];
  readonly rigidModes: number;
  private readonly freedoms: number[];
  /** Turns an eigenvector of the standard problem back into movements of the nodes. */
  private readonly toNodes: Matrix;
  /** Each element's part of the standard problem's matrix, and the same as flat arrays, which are faster to add up. */
  private readonly parts: Matrix[];
  private readonly flatParts: Float64Array[];

  constructor(structure: Structure) {
    const { mass, stiffness, nodes, rigidModes } = assemble(structure);
    const inverseFactor = inverse(new CholeskyDecomposition(mass).lowerTriangularMatrix);
    this.toNodes = inverseFactor.transpose();
    this.parts = stiffness.map((part) => inverseFactor.mmul(part).mmul(this.toNodes));
    this.flatParts = this.parts.map((part) => Float64Array.from(part.to1DArray()));
    this.positions = nodes.map(({ position }) => position);
    this.freedoms = nodes.map(({ freedom }) => freedom);
    this.rigidModes = rigidModes;
  }

  get modeCount(): number {
    return this.toNodes.rows - this.rigidModes;
  }

  /** `factors` multiply each element's stiffness. */
  frequencies(factors?: number[]): number[] {
    return this.solve(factors).hertz;
  }

  modes(count: number, factors?: number[]): Mode[] {
    const { hertz, vectors } = this.solve(factors);
    return hertz.slice(0, count).map((frequency, mode) => {
      const vector = vectors.getColumnVector(mode + this.rigidModes);
      const moved = this.toNodes.mmul(vector).to1DArray();
      const shape = this.freedoms.map((freedom) => moved[freedom] ?? 0);
      const peak = shape.reduce((most, value) => (Math.abs(value) > PEAK_MARGIN * Math.abs(most) ? value : most));
      const energy = this.parts.map(
        (part, element) => ((factors?.[element] ?? 1) * vector.dot(part.mmul(vector))) / (2 * Math.PI * frequency) ** 2,
      );
      return { hertz: frequency, shape: shape.map((value) => value / peak), energy };
    });
  }

  private solve(factors?: number[]) {
    const size = this.toNodes.rows;
    const total = new Float64Array(size * size);
    this.flatParts.forEach((part, element) => {
      const factor = factors?.[element] ?? 1;
      for (let at = 0; at < total.length; at++) total[at] += factor * part[at];
    });
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(Matrix.from1DArray(size, size, total), {
      assumeSymmetric: true,
    });
    return {
      hertz: realEigenvalues.slice(this.rigidModes).map((value) => Math.sqrt(value) / (2 * Math.PI)),
      vectors: eigenvectorMatrix,
    };
  }
}
