import { isoDate, YEAR } from '../../calendar';
import { InputError } from '../../errors';
import type { Columns } from '../../learn/examples';
import { frailtyShape } from '../../learn/frailty';
import type { Glm } from '../../learn/glm';
import { effectOf, fitModel, type Model } from '../../learn/models';
import { sum, tabulate } from '../../numeric/arrays';
import type { Runner } from '../../runner';
import { msg } from '../../wording/message';
import { attributeInputs, type Encoding, encodingFor, type Input } from '../features/attributes';
import { History, type Surroundings } from '../features/history';
import { type Sample, samplePipeYears } from '../features/sampling';
import type { Coverage } from '../records/coverage';
import { middleOf, type Period, totalsOver, yearsBefore } from '../records/periods';
import type { Pipes, Records } from '../records/records';
import type { RiskSettings } from '../settings';
import { type Level, levelOf } from './level';
import type { ModelName } from './list';
import { fitMember, type MemberJob } from './members';

/** Everything needed to forecast from another export. Plain data. */
export interface RiskModel {
  name: ModelName;
  /** The date up to which it saw records, and how many breaks it learned from. */
  asOf: number;
  breakCount: number;
  encoding: Encoding;
  surroundings: Surroundings;
  /** The log of the network's breaks for each metre and year. Every model's output is relative to it. */
  logRate: number;
  /** What to expect of a pipe from its attributes alone; a pipe's history is judged against this. */
  baseline: Model<Glm>;
  frailtyShape: number;
  /** Their outputs are averaged, so the rates are blended geometrically. */
  members: { model: Model; weight: number }[];
  level: Level;
}

/** Each flexible member is validated on its own fifth of the pipes. */
const FOLDS = 5;
/** With this many breaks, the flexible models get half the say that they have with unlimited data. */
const HALF_TRUST_BREAKS = 300;

/** Each pipe's baseline expectation for a year. */
function baselineCounts(
  { baseline, logRate }: Pick<RiskModel, 'baseline' | 'logRate'>,
  attributes: Input[],
  { length }: Pipes,
): (year: Period) => Float32Array {
  const addEffects = (logs: Float64Array, constant: boolean, time: number, ageAt: number) => {
    attributes.forEach((input, at) => {
      if (!!input.constant !== constant) return;
      const [value, effect] = [input.at(time, ageAt), effectOf(baseline, at)];
      for (let pipe = 0; pipe < logs.length; pipe++) logs[pipe] += effect(value(pipe));
    });
    return logs;
  };
  const fixed = addEffects(
    length.map((metres) => Math.log(metres) + logRate + baseline.intercept),
    true,
    NaN,
    NaN,
  );
  return (year) => {
    const logs = addEffects(fixed.slice(), false, year.start, middleOf(year));
    return tabulate(
      Float32Array,
      logs.length,
      (pipe) => year.exposure[pipe] && year.exposure[pipe] * Math.exp(logs[pipe]),
    );
  };
}

/** The inputs for the sampled pipe-years, each as of the start of its year. */
function sampledColumns(
  inputs: Input[],
  sample: Sample,
  years: Period[],
  history?: History,
  expected: Float32Array[] = [],
): Columns {
  const columns = inputs.map(() => new Float32Array(sample.pipe.length));
  years.forEach((year, at) => {
    history?.skipTo(year.start);
    inputs.forEach((input, column) => {
      const value = input.at(year.start, middleOf(year));
      for (let row = sample.starts[at]; row < sample.starts[at + 1]; row++)
        columns[column][row] = value(sample.pipe[row]);
    });
    history?.add(year, expected[at]);
  });
  return columns;
}

/** Which models make up a named one, and each kind's share. With few breaks the blend is mostly the shrunken GLM. */
function recipe(name: ModelName, breakCount: number): { kind: Model['kind']; count: number; share: number }[] {
  if (name !== 'blend') return [{ kind: name, count: name === 'glm' ? 1 : 4, share: 1 }];
  const flexible = breakCount < 30 ? 0 : breakCount / (breakCount + HALF_TRUST_BREAKS) / 3;
  const kinds = [
    { kind: 'ann', count: 2, share: flexible },
    { kind: 'boosting', count: 2, share: flexible },
    { kind: 'glm', count: 1, share: 1 - 2 * flexible },
  ] as const;
  return kinds.filter(({ share }) => share > 0);
}

/** A history brought up to a date, with the inputs that read it. */
export interface State {
  history: History;
  inputs: Input[];
}

/** The state of any records as a fitted model sees them. */
export function stateOf(model: RiskModel, known: Records, coverage: Coverage, asOf: number): State {
  const history = new History(known.pipes);
  const missing = Object.entries(model.surroundings).find(
    ([what, used]) => used && !history.surroundings[what as keyof Surroundings],
  );
  if (missing)
    throw new InputError(
      msg`The model was fitted with each pipe's ${missing[0]}, which these pipes do not give. Export the same columns and shapes, or fit again.`,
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

/**
 * Fits each named model to yearly snapshots of the records known at a date. First a GLM on the attributes says
 * what to expect of each pipe; then its own and its neighbours' breaks, relative to that, join the inputs.
 */
export async function fitRiskModels(
  known: Records,
  coverage: Coverage,
  asOf: number,
  names: ModelName[],
  { seed, hidden, trainer }: RiskSettings,
  runner: Runner,
): Promise<{ models: RiskModel[]; state: State }> {
  runner.report({ stage: msg`Building yearly snapshots` });
  const { pipes } = known;
  const years = yearsBefore(known, coverage, asOf);
  const sample = samplePipeYears(pipes, years, seed);
  const breakCount = sum(sample.counts);
  if (breakCount === 0 || coverage.end - coverage.start < YEAR / 4) {
    throw new InputError(
      msg`There is too little to learn from before ${isoDate(asOf)}: a forecast needs at least three months of records, with breaks on pipes that were already in service.`,
    );
  }
  const logRate = Math.log(breakCount / sum(sample.exposure.map((exposure, row) => exposure * sample.weights[row])));
  const outcomes = {
    targets: [sample.counts],
    weights: sample.weights,
    offsets: sample.exposure.map((exposure) => Math.log(exposure) + logRate),
  };
  const slopes = (inputs: Input[]) => inputs.map(({ priorSlope = 0 }) => priorSlope);

  const encoding = encodingFor(pipes, asOf);
  const attributes = attributeInputs(encoding, pipes);
  const attributeColumns = sampledColumns(attributes, sample, years);
  const baseline = fitModel(
    'glm',
    { training: { ...outcomes, inputs: attributeColumns } },
    { loss: 'poisson', seed, priorSlopes: slopes(attributes) },
  );
  const expected = years.map(baselineCounts({ baseline, logRate }, attributes, pipes));
  const shape = frailtyShape(
    totalsOver(
      years.map(({ counts }) => counts),
      pipes.ids.length,
    ),
    totalsOver(expected, pipes.ids.length),
  );

  const history = new History(pipes);
  const learned = history.inputs(shape, history.surroundings);
  const examples = {
    ...outcomes,
    inputs: [...attributeColumns, ...sampledColumns(learned, sample, years, history, expected)],
  };
  const inputs = [...attributes, ...learned];
  history.skipTo(asOf);

  const recipes = names.map((name) => recipe(name, breakCount));
  const jobs = (['ann', 'boosting', 'glm'] as const).flatMap((kind, order) =>
    Array.from(
      { length: Math.max(0, ...recipes.flat().map((part) => (part.kind === kind ? part.count : 0))) },
      (_, at): MemberJob => {
        const fold = (at + 2 * order) % FOLDS;
        const validation =
          kind === 'glm' || breakCount < 30
            ? undefined
            : { lot: sample.lot, from: fold / FOLDS, to: (fold + 1) / FOLDS };
        return {
          kind,
          examples,
          validation,
          number: at + 1,
          options: { loss: 'poisson', seed: seed * FOLDS + at, priorSlopes: slopes(inputs), hidden, trainer },
        };
      },
    ),
  );
  const fitted = await runner.map(fitMember, jobs, msg`Training`);

  const models = names.map((name, at): RiskModel => {
    const members = recipes[at].flatMap(({ kind, count, share }) =>
      fitted
        .filter(({ model }) => model.kind === kind)
        .slice(0, count)
        .map((member) => ({ ...member, weight: share / count })),
    );
    const predicted = outcomes.offsets.map((offset, row) =>
      Math.exp(members.reduce((log, { outputs, weight }) => log + weight * outputs[row], offset)),
    );
    return {
      name,
      asOf,
      breakCount,
      encoding,
      surroundings: history.surroundings,
      logRate,
      baseline,
      frailtyShape: shape,
      members: members.map(({ model, weight }) => ({ model, weight })),
      level: levelOf(sample, years, predicted),
    };
  });
  return { models, state: { history, inputs } };
}
