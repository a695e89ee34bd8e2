import type { Columns } from '../../learn/examples';
import type { explain, Model } from '../../learn/models';
import { sum } from '../../numeric/arrays';
import type { RiskModel } from './risk-model';

/** Rates are quoted in breaks per 100 km a year, and lengths are in metres. */
export const METRES_IN_100_KM = 100_000;

export interface Rates {
  /** Breaks per 100 km a year, for each pipe: `typicalRate` times the exponential of each of its `effects`. */
  rate: Float64Array;
  typicalRate: number;
  /** For each factor, its effect on each pipe's log rate. */
  effects: Columns;
}

/**
 * Combines a model's members into each pipe's rate. The rate is built from the factors' effects, so that the reasons
 * given for a pipe multiply to it exactly.
 *
 * @param explanationOf Gives a member's output for the pipes, split by factor.
 * @param length Each pipe's, in metres.
 */
export function ratesOf(
  model: RiskModel,
  explanationOf: (member: Model) => ReturnType<typeof explain>,
  factorCount: number,
  length: Float64Array,
): Rates {
  let logTypical = model.logRate + Math.log(model.level.factor * METRES_IN_100_KM);
  const effects = Array.from({ length: factorCount }, () => new Float32Array(length.length));
  for (const { model: member, weight } of model.members) {
    const { constant, parts } = explanationOf(member);
    logTypical += weight * constant;
    effects.forEach((effect, factor) => {
      for (let pipe = 0; pipe < effect.length; pipe++) effect[pipe] += weight * parts[factor][pipe];
    });
  }
  // Each effect is centred on its length-weighted mean, so that it compares a pipe with the network's average metre.
  const totalLength = sum(length);
  for (const effect of effects) {
    const mean = length.reduce((total, metres, pipe) => total + metres * effect[pipe], 0) / totalLength;
    for (let pipe = 0; pipe < effect.length; pipe++) effect[pipe] -= mean;
    logTypical += mean;
  }
  const rate = length.map((_, pipe) => Math.exp(effects.reduce((log, effect) => log + effect[pipe], logTypical)));
  return { rate, typicalRate: Math.exp(logTypical), effects };
}
