import { dot } from '../numeric/arrays';
import type { Random } from '../numeric/random';
import type { SymmetricSystem } from '../numeric/solve';
import { allocate } from '../numeric/workspace';
import { weightsBefore } from './network';
import { NormalEquations } from './normal-equations';
import type { Propagation } from './propagation';

/** What a trainer minimises: the total loss, plus half of penalty * weight^2 for each weight. */
export class Objective {
  private readonly direction: Float64Array;
  private equations?: NormalEquations;

  constructor(
    private readonly pass: Propagation,
    private readonly penalties?: Float64Array,
  ) {
    this.direction = allocate(Float64Array, weightsBefore(pass.shape));
  }

  /** The number of rows that the loss is summed over, counting their weights. */
  get size(): number {
    return this.pass.totalWeight;
  }

  penalty(weights: Float64Array): number {
    return this.penalties?.reduce((total, penalty, at) => total + (penalty * weights[at] ** 2) / 2, 0) ?? 0;
  }

  value(weights: Float64Array): number {
    return this.pass.totalLoss(weights) + this.penalty(weights);
  }

  /** The negative gradient. The next call overwrites it. */
  negativeGradient(weights: Float64Array): Float64Array {
    this.pass.descentDirection(weights, this.direction);
    this.addPenaltyGradient(this.direction, weights);
    return this.direction;
  }

  /** The Gauss-Newton system, whose right side is the negative gradient. */
  normalEquations(weights: Float64Array): SymmetricSystem {
    this.equations ??= new NormalEquations(this.pass);
    const system = this.equations.build(weights);
    this.addPenaltyGradient(system.rightSide, weights);
    this.penalties?.forEach((penalty, at) => {
      system.values[at * system.stride + at] += penalty;
    });
    return system;
  }

  private addPenaltyGradient(direction: Float64Array, weights: Float64Array): void {
    this.penalties?.forEach((penalty, at) => {
      direction[at] -= penalty * weights[at];
    });
  }
}

/** A point in weight space, with the objective's value there. */
export interface Point {
  weights: Float64Array;
  value: number;
  /** Whether a particle swarm took the step to it. */
  swarm?: boolean;
}

export interface Trainer {
  /** Epochs in a row without a better validation error before training stops. */
  patience: number;
  /** Gives the function that takes one epoch's step, or null when no step is left to take. */
  start(objective: Objective, random: Random): (from: Point) => Point | null;
}

/** The default `min_grad` of MATLAB's trainlm. */
const LEAST_GRADIENT = 1e-7;

/** Whether the gradient of the mean error has all but vanished. */
export function isFlat(negativeGradient: Float64Array, objective: Objective): boolean {
  const norm = Math.sqrt(dot(negativeGradient, negativeGradient));
  return (2 * norm) / objective.size < LEAST_GRADIENT;
}
