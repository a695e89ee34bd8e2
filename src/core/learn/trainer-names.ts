import { msg } from '../wording/message';

/** Kept apart from the trainers, so that a menu or `--help` can list them without loading the kernels. */
export const TRAINER_LABELS = {
  lm: 'Levenberg-Marquardt',
  gd: msg`Gradient descent`,
  hybrid: msg`Descent and swarm by turns`,
  pso: msg`Particle swarm`,
  'pso-init': msg`Swarm, then descent`,
} as const;
export type TrainerName = keyof typeof TRAINER_LABELS;
export const TRAINER_NAMES = Object.keys(TRAINER_LABELS) as [TrainerName, ...TrainerName[]];
