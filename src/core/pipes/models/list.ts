// The renderer imports this file, so neither it nor a model's definition may import a learner, except as a type.
import type { Message } from '../../wording/message';
import { ann } from './ann';
import { blend } from './blend';
import { boosting } from './boosting';
import type { BreakModel } from './definition';
import { glm } from './glm';

/** Every break model, in the order in which they are offered and back-tested. */
const MODELS = [blend, glm, ann, boosting] as const;

export type ModelName = (typeof MODELS)[number]['name'];
export const MODEL_NAMES = MODELS.map(({ name }) => name) as [ModelName, ...ModelName[]];
export const MODEL_LABELS = Object.fromEntries(MODELS.map(({ name, label }) => [name, label])) as Record<
  ModelName,
  Message
>;

export function modelNamed(name: ModelName): BreakModel {
  return MODELS[MODEL_NAMES.indexOf(name)];
}
