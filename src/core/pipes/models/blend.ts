import { msg } from '../../wording/message';
import { ANN_MEMBER } from './ann';
import { BOOSTING_MEMBER } from './boosting';
import { type BreakModel, LEAST_BREAKS_TO_VALIDATE } from './definition';
import { GLM_MEMBER } from './glm';

/** With this many breaks, the networks and boosters get half of their full weight. Chosen by judgement. */
const BREAKS_FOR_HALF_WEIGHT = 300;

/**
 * A forecast combination (Bates and Granger 1969): the weighted geometric mean of the other three models. With many
 * breaks each has a third of the weight. With fewer, weight moves to the GLM, which is the least able to overfit.
 * That rule is our own, and is not fitted to the data.
 *
 * @example With 300 breaks, the networks have 1/6 of the weight, the boosters 1/6 and the GLM 2/3.
 */
export const blend = {
  name: 'blend',
  label: msg`Blend`,
  members(breakCount) {
    if (breakCount < LEAST_BREAKS_TO_VALIDATE) return [{ ...GLM_MEMBER, count: 1, share: 1 }];
    const share = breakCount / (breakCount + BREAKS_FOR_HALF_WEIGHT) / 3;
    return [
      { ...ANN_MEMBER, count: 2, share },
      { ...BOOSTING_MEMBER, count: 2, share },
      { ...GLM_MEMBER, count: 1, share: 1 - 2 * share },
    ];
  },
} as const satisfies BreakModel;
