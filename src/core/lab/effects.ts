import { gather, indices, quantiles, sum, systematicSample } from '../numeric/arrays';
import { type LabModel, predictRows, type Rows } from './model';

/** The mean prediction, or chance of the last class, as one input is set to each of `x`. */
export interface Effect {
  x: number[];
  y: number[];
}

// Both were chosen by judgement.
/** Enough rows for a steady mean. */
const MOST_ROWS = 1000;
/** A number is varied over these quantiles, which leave out the tails, where the model has seen little. */
const QUANTILES = [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95];

/** The partial dependence of the prediction on each input (Friedman 2001). */
export function effectsOf(model: LabModel, { inputs, target }: Rows): Effect[] {
  const all = indices(target.length);
  // A network with a memory needs rows that follow one another.
  const sampled = model.memory ? all.slice(-MOST_ROWS) : systematicSample(all, MOST_ROWS);
  const rows = { inputs: inputs.map((values) => gather(values, sampled)), target: gather(target, sampled) };
  return model.inputs.map(({ levels }, input) => {
    const x = levels?.map((_, level) => level) ?? quantiles(inputs[input], QUANTILES);
    const y = x.map((value) => {
      const constant = new Float64Array(sampled.length).fill(value);
      const outputs = predictRows(model, { ...rows, inputs: rows.inputs.with(input, constant) });
      return sum(outputs[outputs.length - 1]) / sampled.length;
    });
    return { x, y };
  });
}
