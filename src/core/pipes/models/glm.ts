import { msg } from '../../wording/message';
import type { BreakModel } from './definition';

/** It is fitted to every pipe: the ridge penalty, not early stopping, keeps it from overfitting. */
export const GLM_MEMBER = { kind: 'glm' } as const;

/**
 * A Poisson generalised linear model (Nelder and Wedderburn 1972) on piecewise-linear splines, with ridge shrinkage.
 * Each pipe's gamma frailty is among its inputs: see `features/history.ts`. The fit is not random, so one is enough.
 */
export const glm = {
  name: 'glm',
  label: msg`GLM with frailty`,
  members: () => [{ ...GLM_MEMBER, count: 1, share: 1 }],
} as const satisfies BreakModel;
