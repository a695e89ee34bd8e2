import { YEAR } from '../../calendar';
import { InputError } from '../../errors';
import { descendingOrder, median, sumBy } from '../../numeric/arrays';
import type { Categories } from '../../table/categories';
import { keyOf, squashed } from '../../table/text';
import { msg } from '../../wording/message';
import type { Extra, Pipes } from '../records/records';

/** One number that a model is given about each pipe. */
export interface Input {
  /** What it is called in an explanation; several inputs may share one. */
  factor: string;
  /** Its effect on the log rate, for each unit, before any data is seen. */
  priorSlope?: number;
  /** Whether it is the same at every date. */
  constant?: boolean;
  /** Nothing from `time` onward may be used. Ages are as of `ageAt`, the middle of the period being forecast. */
  at(time: number, ageAt: number): (pipe: number) => number;
}

/** How pipes are turned into numbers. It is fixed when a model is fitted, and saved with it. */
export interface Encoding {
  materials: string[];
  /** What stands in for a missing value. */
  diameter: number;
  installed: number;
  age: number;
  extras: ({ name: string } & (
    | { kind: 'category'; levels: string[] }
    | { kind: 'number'; typical: number }
    | { kind: 'date' }
  ))[];
}

const MOST_LEVELS = 10;
const LEAST_LEVEL_SHARE = 0.003;

/** The levels that make up enough of the network to learn from. The others are lumped with "missing". */
function commonLevels({ codes, labels }: Categories, length: Float64Array): string[] {
  const lengths = sumBy(codes, labels.length, length);
  const total = length.reduce((sum, metres) => sum + metres, 0);
  const common = [...descendingOrder(lengths)].filter(
    (level) => lengths[level] >= LEAST_LEVEL_SHARE * total && lengths[level] < 0.999 * total,
  );
  return common.slice(0, MOST_LEVELS).map((level) => keyOf(labels[level]));
}

export function encodingFor(pipes: Pipes, asOf: number): Encoding {
  const installed = median(pipes.installed);
  const extras = pipes.extras.map((extra): Encoding['extras'][number] => {
    const { name } = extra;
    if (extra.kind === 'category') return { name, kind: 'category', levels: commonLevels(extra.values, pipes.length) };
    return extra.kind === 'date'
      ? { name, kind: 'date' }
      : { name, kind: 'number', typical: median(extra.values) || 0 };
  });
  return {
    materials: commonLevels(pipes.material, pipes.length),
    diameter: median(pipes.diameter) || 100,
    installed: installed || 0,
    age: (asOf - installed) / YEAR || 0,
    extras,
  };
}

function constant(factor: string, value: (pipe: number) => number, priorSlope = 0): Input {
  return { factor, priorSlope, constant: true, at: () => value };
}

function indicators(factor: string, { codes, labels }: Categories, levels: string[]): Input[] {
  const keys = labels.map(keyOf);
  return levels.map((level) => {
    const code = keys.includes(level) ? keys.indexOf(level) : NaN;
    return constant(factor, (pipe) => Number(codes[pipe] === code));
  });
}

function extraInputs(wanted: Encoding['extras'][number], extras: Extra[]): Input[] {
  const { name } = wanted;
  const extra = extras.find((other) => squashed(other.name) === squashed(name));
  if (extra?.kind === 'category' && wanted.kind === 'category') return indicators(name, extra.values, wanted.levels);
  if (extra?.kind === 'date' && wanted.kind === 'date')
    return [{ factor: name, at: (time) => (pipe) => Number(extra.values[pipe] < time) }];
  if (extra?.kind === 'number' && wanted.kind === 'number') {
    const missing = (pipe: number) => Number.isNaN(extra.values[pipe]);
    return [
      constant(name, (pipe) => (missing(pipe) ? wanted.typical : extra.values[pipe])),
      constant(name, (pipe) => Number(missing(pipe))),
    ];
  }
  throw new InputError(
    msg`The model was fitted with ${name} as a ${wanted.kind} input, which these pipes do not have. Add the column, or fit again.`,
  );
}

/** What the pipe itself is: the paper's A, Mat, D and L, and the user's further columns. */
export function attributeInputs(encoding: Encoding, pipes: Pipes): Input[] {
  const { installed, diameter, length, service } = pipes;
  const undated = (pipe: number) => Number.isNaN(installed[pipe]);
  return [
    // The prior slopes are the field's broad findings: old, narrow pipes break more, and short ones more for each metre.
    {
      factor: 'age',
      priorSlope: 0.015,
      at: (_time, ageAt) => (pipe) => (undated(pipe) ? encoding.age : (ageAt - installed[pipe]) / YEAR),
    },
    constant('age', (pipe) => (undated(pipe) ? encoding.installed : installed[pipe]) / YEAR),
    constant('age', (pipe) => Number(undated(pipe))),
    ...indicators('material', pipes.material, encoding.materials),
    constant('diameter', (pipe) => Math.log(diameter[pipe] || encoding.diameter), -0.4),
    constant('diameter', (pipe) => service[pipe]),
    constant('length', (pipe) => Math.log(Math.max(1, length[pipe])), -0.2),
    ...encoding.extras.flatMap((extra) => extraInputs(extra, pipes.extras)),
  ];
}
