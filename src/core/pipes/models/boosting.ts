import { msg } from '../../wording/message';
import type { BreakModel } from './definition';

/** It starts at fold 2, so that the blend's two boosters hold out other pipes than its two networks do. */
export const BOOSTING_MEMBER = { kind: 'boosting', firstFold: 2 } as const;

/**
 * Gradient-boosted trees (Friedman 2001) on binned inputs, with Poisson loss and early stopping. Several are averaged,
 * each holding out different pipes; four was chosen by judgement.
 */
export const boosting = {
  name: 'boosting',
  label: msg`Gradient boosting`,
  members: () => [{ ...BOOSTING_MEMBER, count: 4, share: 1 }],
} as const satisfies BreakModel;
