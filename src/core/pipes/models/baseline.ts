import { effectOf } from '../../learn/models';
import { tabulate } from '../../numeric/arrays';
import type { Input } from '../features/input';
import { middleOf, type Period } from '../records/periods';
import type { Pipes } from '../records/records';
import type { RiskModel } from './risk-model';

/**
 * Gives the function that says how many breaks to expect of each pipe in a year, from its attributes alone.
 * The effects of the attributes that never change are summed once, not for every year.
 */
export function baselineCounts(
  { baseline, logRate }: Pick<RiskModel, 'baseline' | 'logRate'>,
  attributes: Input[],
  { length }: Pipes,
): (year: Period) => Float32Array {
  const addEffect = (logCounts: Float64Array, column: number, value: (pipe: number) => number) => {
    const effect = effectOf(baseline, column);
    for (let pipe = 0; pipe < logCounts.length; pipe++) logCounts[pipe] += effect(value(pipe));
  };
  const constantPart = length.map((metres) => Math.log(metres) + logRate + baseline.intercept);
  for (const [column, input] of attributes.entries()) {
    // A constant input ignores the dates that it is given.
    if (input.constant) addEffect(constantPart, column, input.at(NaN, NaN));
  }
  return (year) => {
    const logCounts = constantPart.slice();
    for (const [column, input] of attributes.entries()) {
      if (!input.constant) addEffect(logCounts, column, input.at(year.start, middleOf(year)));
    }
    const { exposure } = year;
    return tabulate(Float32Array, logCounts.length, (pipe) =>
      exposure[pipe] > 0 ? exposure[pipe] * Math.exp(logCounts[pipe]) : 0,
    );
  };
}
