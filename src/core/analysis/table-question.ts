import type { Kind } from '../import/kinds';
import { OpenQuestion, type Question } from '../table/mapping';

/** A question, with the kind of table whose corrections take its answer. */
export interface Asked {
  kind: Kind;
  question: Question;
}

/** An open question that can be answered wherever it is shown. */
export class TableQuestion extends OpenQuestion {
  constructor(readonly asked: Asked) {
    super(asked.question);
  }
}

export function askedBy(error: unknown): Asked | undefined {
  return error instanceof TableQuestion ? error.asked : undefined;
}
