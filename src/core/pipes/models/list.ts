import { msg } from '../../wording/message';

export const MODEL_LABELS = {
  blend: msg`Blend`,
  glm: msg`GLM with frailty`,
  ann: msg`Neural network`,
  boosting: msg`Gradient boosting`,
} as const;
export type ModelName = keyof typeof MODEL_LABELS;
export const MODEL_NAMES = Object.keys(MODEL_LABELS) as [ModelName, ...ModelName[]];
