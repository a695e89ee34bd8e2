import { YEAR } from '../../calendar';
import { descendingOrder, median, sum, sumBy } from '../../numeric/arrays';
import type { Categories } from '../../table/categories';
import { keyOf } from '../../table/text';
import type { Pipes } from '../records/records';
import { typicalDiameter } from '../records/typical-diameter';

/** How pipes are turned into numbers. It is fixed when a model is fitted, and saved with it. */
export interface Encoding {
  /** The materials that have an input of their own. */
  materials: string[];
  /** `diameter`, `installed` and `age` are the medians that stand in for missing values. */
  diameter: number;
  installed: number;
  age: number;
  extras: ({ name: string } & (
    | { kind: 'category'; levels: string[] }
    | { kind: 'number'; typical: number }
    | { kind: 'date' }
  ))[];
}

/** A category has inputs for at most this many levels. Chosen by judgement, as are the two shares of length below. */
const MOST_LEVELS = 10;
/** A level with less of the network is too rare to learn from, and one with more has nothing to be compared with. */
const LEAST_LEVEL_SHARE = 0.003;
const MOST_LEVEL_SHARE = 0.999;

/** The levels that make up enough of the network to learn from. The others are lumped with "missing". */
function commonLevels({ codes, labels }: Categories, length: Float64Array): string[] {
  const lengths = sumBy(codes, labels.length, length);
  const total = sum(length);
  const common = [...descendingOrder(lengths)].filter(
    (level) => lengths[level] >= LEAST_LEVEL_SHARE * total && lengths[level] < MOST_LEVEL_SHARE * total,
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
    diameter: typicalDiameter(pipes),
    installed: installed || 0,
    age: (asOf - installed) / YEAR || 0,
    extras,
  };
}
