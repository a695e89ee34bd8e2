import type { ModelKind } from '../../learn/models';
import type { Message } from '../../wording/message';

/** Members of one kind in a model's ensemble. They differ only in their seeds and validation folds. */
export interface MemberGroup {
  /** The learner that fits them: see `learn/models.ts`. */
  kind: ModelKind;
  count: number;
  /** The weight of the whole group, split equally among its members. A model's shares add up to 1. */
  share: number;
  /**
   * The fold of pipes that the first member holds out for early stopping; each further member takes the next.
   * Leave it out for a learner that trains on every pipe.
   */
  firstFold?: number;
}

/** A break model: a weighted mean of its members' log rates. The renderer imports these, so they hold no fitting code. */
export interface BreakModel {
  /** The value of `--model`. It is stored in projects and saved models, so it must not change. */
  name: string;
  label: Message;
  /** @param breakCount How many breaks there are to learn from. */
  members(breakCount: number): MemberGroup[];
}

/** With fewer breaks, a validation fold would hold too few to say when to stop training. Chosen by judgement. */
export const LEAST_BREAKS_TO_VALIDATE = 30;
