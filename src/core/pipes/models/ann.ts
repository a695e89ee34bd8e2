import { msg } from '../../wording/message';
import type { BreakModel } from './definition';

export const ANN_MEMBER = { kind: 'ann', firstFold: 0 } as const;

/**
 * The pipe-break network of Phạm, Hồ and Nguyễn (2020): one hidden logsig layer, trained by Levenberg-Marquardt with
 * early stopping. Here its loss is Poisson, so that it gives a rate. A network depends on its random starting weights,
 * so several are averaged; four was chosen by judgement.
 */
export const ann = {
  name: 'ann',
  label: msg`Neural network`,
  members: () => [{ ...ANN_MEMBER, count: 4, share: 1 }],
} as const satisfies BreakModel;
