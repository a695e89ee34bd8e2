import { isFlat, type Trainer } from './objective';

// These three are the defaults of MATLAB's traingdx.
const MOMENTUM = 0.9;
const RATE_INCREASE = 1.05;
const RATE_DECREASE = 0.7;
// These are chosen by judgement.
const FIRST_RATE = 0.1;
const LEAST_RATE = 1e-12;

/**
 * Full-batch gradient descent with momentum and an adaptive learning rate. The rate grows after a step that lowers
 * the loss. Any other step is tried again at a lower rate, without momentum.
 */
export const gradientDescent: Trainer = {
  // Its steps are small, so validation error wanders for longer before it turns.
  patience: 100,
  start(objective) {
    let rate = FIRST_RATE;
    let velocity: Float64Array | undefined;
    return (from) => {
      const negativeGradient = objective.negativeGradient(from.weights);
      if (isFlat(negativeGradient, objective)) return null;
      for (; rate > LEAST_RATE; rate *= RATE_DECREASE) {
        const step = negativeGradient.map(
          (slope, at) => MOMENTUM * (velocity?.[at] ?? 0) + (rate * slope) / objective.size,
        );
        const weights = from.weights.map((weight, at) => weight + step[at]);
        const value = objective.value(weights);
        if (value < from.value) {
          velocity = step;
          rate *= RATE_INCREASE;
          return { weights, value };
        }
        velocity = undefined;
      }
      return null;
    };
  },
};
