import { isFlat, type Trainer } from './objective';

// Mu is the damping: the larger it is, the shorter the step and the nearer to plain gradient descent.
const FIRST_MU = 1e-3;
const MU_INCREASE = 10;
const MU_DECREASE = 0.1;
const MOST_MU = 1e10;
/** Keeps mu from underflowing to zero, from which it could never rise. */
const LEAST_MU = 1e-20;

/** Levenberg-Marquardt (Hagan and Menhaj 1994), with the defaults of MATLAB's trainlm. */
export const levenbergMarquardt: Trainer = {
  patience: 6,
  start(objective) {
    let mu = FIRST_MU;
    return (from) => {
      const system = objective.normalEquations(from.weights);
      if (isFlat(system.rightSide, objective)) return null;
      for (; mu < MOST_MU; mu *= MU_INCREASE) {
        const step = system.solve(mu);
        if (!step) continue;
        const weights = from.weights.map((weight, at) => weight + step[at]);
        const value = objective.value(weights);
        if (value < from.value) {
          mu = Math.max(mu * MU_DECREASE, LEAST_MU);
          return { weights, value };
        }
      }
      return null;
    };
  },
};
