import { dot } from './arrays';
import { allocate, kernels, staggered } from './workspace';

/** The number of columns that kernels/cholesky.ts factors at a time. The two must agree. */
const PANEL = 24;
/**
 * A system of this order is factored in float32, which is faster, if the damping is at least this share of the largest
 * diagonal entry. That is about four times float32's epsilon, so the damping outweighs the rounding.
 */
const SINGLE_FROM_ORDER = 96;
const SINGLE_FROM_DAMPING = 5e-7;
/** From this order up, a dozen substitutions cost less than factoring again. */
const REUSE_FROM_ORDER = 300;
/** Factors are reused for up to this multiple of their damping, which admits one tenfold rise by Levenberg-Marquardt. */
const REUSE_DAMPING_RATIO = 11;
// Conjugate gradients stop when the residual has shrunk to this share, or after this many steps. Chosen by judgement.
const REUSE_TOLERANCE = 1e-3;
const REUSE_STEPS = 30;

/** A symmetric system A x = b in the kernels' memory: A's lower triangle, with b as one more row. */
export class SymmetricSystem {
  /** Values from one row to the next. */
  readonly stride: number;
  readonly values: Float64Array;
  readonly rightSide: Float64Array;
  private readonly work: Float64Array;
  private readonly solved: Float64Array;
  private factored?: { damping: number; single: boolean };

  constructor(readonly order: number) {
    this.stride = staggered(order + 9);
    this.values = allocate(Float64Array, (order + 1) * this.stride);
    this.rightSide = this.values.subarray(order * this.stride, order * this.stride + order);
    this.work = allocate(Float64Array, (order + PANEL) * this.stride);
    this.solved = allocate(Float64Array, order);
  }

  address(row: number, column: number): number {
    return this.values.byteOffset + (row * this.stride + column) * 8;
  }

  /** Call before writing a new system. The rows above `row` are left to be overwritten. */
  clearFrom(row: number): void {
    this.values.fill(0, row * this.stride);
    this.factored = undefined;
  }

  /** Solves (A + damping I) x = b by Cholesky factorisation, or gives null if that is not positive definite. */
  solve(damping: number): Float64Array | null {
    const { order, stride, values, factored } = this;
    if (
      factored &&
      order >= REUSE_FROM_ORDER &&
      damping > factored.damping &&
      damping < REUSE_DAMPING_RATIO * factored.damping
    ) {
      return this.solveShifted(factored.single, damping - factored.damping);
    }
    let largest = 0;
    for (let i = 0; i < order; i++) largest = Math.max(largest, values[i * stride + i]);
    const single = order >= SINGLE_FROM_ORDER && damping >= SINGLE_FROM_DAMPING * largest;
    const definite = kernels.factorCholesky(single, values.byteOffset, stride, order, damping, this.work.byteOffset);
    this.factored = definite ? { damping, single } : undefined;
    return definite ? this.substitute(single, this.rightSide).slice() : null;
  }

  private substitute(single: boolean, b: Float64Array): Float64Array {
    this.solved.set(b);
    kernels.solveCholesky(single, this.solved.byteOffset, this.stride, this.order, this.work.byteOffset);
    return this.solved;
  }

  /**
   * Solves (M + shift I) x = b by conjugate gradients (Hestenes and Stiefel 1952), preconditioned with the M that is
   * already factored. Ten times the damping leaves a condition number of at most ten, so few steps are needed. The
   * matrix is never multiplied out: its product with each direction follows from the one before.
   */
  private solveShifted(single: boolean, shift: number): Float64Array {
    const residual = this.rightSide.slice();
    const x = new Float64Array(this.order);
    const direction = new Float64Array(this.order);
    const product = new Float64Array(this.order);
    let first = NaN;
    let previous = Infinity;
    for (let step = 0; step < REUSE_STEPS; step++) {
      const z = this.substitute(single, residual);
      const squaredNorm = dot(z, residual);
      first ||= squaredNorm;
      if (squaredNorm <= first * REUSE_TOLERANCE ** 2) break;
      const beta = squaredNorm / previous;
      for (let i = 0; i < x.length; i++) {
        direction[i] = z[i] + beta * direction[i];
        product[i] = residual[i] + shift * z[i] + beta * product[i];
      }
      const alpha = squaredNorm / dot(direction, product);
      for (let i = 0; i < x.length; i++) {
        x[i] += alpha * direction[i];
        residual[i] -= alpha * product[i];
      }
      previous = squaredNorm;
    }
    return x;
  }
}
