import { SymmetricSystem } from '../numeric/solve';
import { allocate, kernels, staggered, withWorkspace } from '../numeric/workspace';
import type { Examples } from './examples';
import type { Network } from './network';

/** Rows are summed this many at a time in float32, and the blocks' sums in float64. */
const BLOCK_ROWS = 512;

// Rounding can leave collinear inputs just short of positive definite. Damping then rises until the system solves.
const FIRST_DAMPING = 1e-6;
const DAMPING_INCREASE = 100;
const MOST_DAMPING = 1e12;

/**
 * Weighted ridge regression (Hoerl and Kennard 1970), solved by the normal equations. The intercept is not penalised.
 * The result is a network of one linear layer.
 */
export function fitRidge({ inputs, targets, weights }: Examples, penalty: number): Network {
  const rowCount = targets[0].length;
  const vectors = [...inputs, new Float32Array(rowCount).fill(1), ...targets];
  const order = inputs.length + 1;
  return withWorkspace(() => {
    const stride = staggered(BLOCK_ROWS);
    const block = allocate(Float32Array, vectors.length * stride);
    const roots = allocate(Float32Array, stride);
    const products = allocate(Float64Array, vectors.length * order);
    for (let first = 0; first < rowCount; first += BLOCK_ROWS) {
      const end = Math.min(rowCount, first + BLOCK_ROWS);
      for (let row = 0; row < BLOCK_ROWS; row++)
        roots[row] = first + row < end ? Math.sqrt(weights?.[first + row] ?? 1) : 0;
      for (const [at, vector] of vectors.entries()) block.set(vector.subarray(first, end), at * stride);
      kernels.multiplyVectors(
        block.byteOffset,
        block.byteOffset,
        vectors.length,
        roots.byteOffset,
        0,
        stride * 4,
        BLOCK_ROWS,
      );
      kernels.addDotProducts(
        products.byteOffset,
        order * 8,
        block.byteOffset,
        vectors.length,
        block.byteOffset,
        order,
        stride * 4,
        BLOCK_ROWS,
        true,
      );
    }
    const system = new SymmetricSystem(order);
    for (let row = 0; row < order; row++) {
      system.values.set(products.subarray(row * order, row * order + row + 1), row * system.stride);
      if (row < inputs.length) system.values[row * system.stride + row] += penalty;
    }
    const solved = new Float64Array(targets.length * order);
    targets.forEach((_, target) => {
      system.rightSide.set(products.subarray((order + target) * order, (order + target + 1) * order));
      let solution = system.solve(0);
      for (let damping = FIRST_DAMPING; !solution && damping < MOST_DAMPING; damping *= DAMPING_INCREASE)
        solution = system.solve(damping);
      solved.set(solution ?? [], target * order);
    });
    return { inputs: inputs.length, layers: [{ size: targets.length, transfer: 'purelin' }], weights: solved };
  });
}
