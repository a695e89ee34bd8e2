import { InputError } from '../../errors';
import { msg } from '../../wording/message';
import { attributeInputs } from '../features/attributes';
import { History, type Surroundings } from '../features/history';
import type { Input } from '../features/input';
import type { Coverage } from '../records/coverage';
import { yearsBefore } from '../records/periods';
import type { Records } from '../records/records';
import { baselineCounts } from './baseline';
import type { RiskModel } from './risk-model';

/** A model's inputs, in the order in which it takes them, and the break history that they read, brought up to a date. */
export interface ModelInputs {
  history: History;
  inputs: Input[];
}

/** Builds a fitted model's inputs from any records, which need not be those that it was fitted to. */
export function modelInputsFor(model: RiskModel, known: Records, coverage: Coverage, asOf: number): ModelInputs {
  const history = new History(known.pipes);
  const names = Object.keys(model.surroundings) as (keyof Surroundings)[];
  const missing = names.find((name) => model.surroundings[name] && !history.surroundings[name]);
  if (missing)
    throw new InputError(
      msg`The model was fitted with each pipe's ${missing}, which these pipes do not give. Export the same columns and shapes, or fit again.`,
    );
  const attributes = attributeInputs(model.encoding, known.pipes);
  const expectedIn = baselineCounts(model, attributes, known.pipes);
  for (const year of yearsBefore(known, coverage, asOf)) {
    history.skipTo(year.start);
    history.add(year, expectedIn(year));
  }
  history.skipTo(asOf);
  return { history, inputs: [...attributes, ...history.inputs(model.frailtyShape, model.surroundings)] };
}
