import { addYears, isoDate } from '../calendar';
import { InputError } from '../errors';
import type { Columns } from '../learn/examples';
import { descendingOrder, gather, indicesWhere, placesOf, sum, tabulate } from '../numeric/arrays';
import type { Runner } from '../runner';
import { msg } from '../wording/message';
import type { ModelName } from './models/list';
import { explainMember } from './models/members';
import { fitRiskModels, type RiskModel, type State, stateOf } from './models/risk-model';
import { allBreakTimes, type Coverage, findCoverage } from './records/coverage';
import { type Breaks, inService, knownAt, type Pipes, type Records, takeBreaks, takePipes } from './records/records';
import type { RiskSettings } from './settings';

/** Columns run beside `pipes`, which are those in service at the date. */
export interface Forecast {
  asOf: number;
  horizon: number;
  coverage: Coverage;
  model: RiskModel;
  pipes: Pipes;
  /** Their breaks before the date. */
  breaks: Breaks;
  /** Of the breaks before the date, the shares that the forecast does not cover. */
  removedShare: number;
  unplacedShare: number;
  /** Breaks over the horizon, the chance of at least one, and the variance of the pipe's true mean. */
  expected: Float64Array;
  probability: Float64Array;
  variance: Float64Array;
  /** Breaks per 100 km a year, and the place by it; 1 is the worst. */
  rate: Float64Array;
  rank: Int32Array;
  /** A pipe's rate is `typicalRate` times the exponential of each factor's effect. */
  typicalRate: number;
  factors: string[];
  effects: Columns;
}

const PER_100_KM = 100_000;

/** The records as known at a date, and when they ran. The date defaults to their end. */
export function recordsAsOf(
  records: Records,
  date: string | undefined,
): { known: Records; coverage: Coverage; asOf: number } {
  const start = records.recordsFrom;
  const asOf = date ? Date.parse(date) : findCoverage(allBreakTimes(records), { start }).end;
  const known = knownAt(records, asOf);
  if (!known.breaks.time.some((time) => !(start !== undefined && time < start))) {
    throw new InputError(
      msg`There are no breaks on these pipes ${start === undefined ? msg`before` : msg`between ${isoDate(start)} and`} ${isoDate(asOf)} to learn from. They run from ${isoDate(records.breaks.time[0])} to ${isoDate(records.breaks.time.at(-1) as number)}.`,
    );
  }
  return { known, coverage: findCoverage(allBreakTimes(known), { start, until: asOf }), asOf };
}

async function applyModels(
  models: RiskModel[],
  { history, inputs }: State,
  { known, coverage, asOf }: ReturnType<typeof recordsAsOf>,
  horizon: number,
  runner: Runner,
): Promise<Forecast[]> {
  const serving = indicesWhere(known.pipes.ids.length, (pipe) => inService(known.pipes, pipe, asOf));
  if (serving.length === 0)
    throw new InputError(msg`No pipe is in service on ${isoDate(asOf)}. Check the column of retirement dates.`);
  const columns = inputs.map((input) => {
    const value = input.at(asOf, addYears(asOf, horizon / 2));
    return tabulate(Float32Array, serving.length, (at) => value(serving[at]));
  });
  const factors = [...new Set(inputs.map(({ factor }) => factor))];
  const groupOf = inputs.map(({ factor }) => factors.indexOf(factor));
  const members = [...new Set(models.flatMap((model) => model.members.map((member) => member.model)))];
  const explained = await runner.map(
    explainMember,
    members.map((model) => ({ model, inputs: columns, groupOf })),
    msg`Ranking the pipes`,
  );

  const pipes = serving.length === known.pipes.ids.length ? known.pipes : takePipes(known.pipes, serving);
  const recorded = allBreakTimes(known).length;
  const shared = {
    asOf,
    horizon,
    coverage,
    pipes,
    breaks: takeBreaks(known, serving, () => true),
    removedShare: known.removedBreaks.length / recorded,
    unplacedShare: known.unplacedBreaks.length / recorded,
    factors,
  };
  const past = gather(history.whole.seen, serving);
  const totalLength = sum(pipes.length);
  return models.map((model) => {
    let logTypical = model.logRate + Math.log(model.level.factor * PER_100_KM);
    const effects = factors.map(() => new Float32Array(serving.length));
    for (const { model: member, weight } of model.members) {
      const { constant, parts } = explained[members.indexOf(member)];
      logTypical += weight * constant;
      effects.forEach((effect, factor) => {
        for (let pipe = 0; pipe < effect.length; pipe++) effect[pipe] += weight * parts[factor][pipe];
      });
    }
    // Each factor is measured from the network's average metre.
    for (const effect of effects) {
      const mean = pipes.length.reduce((total, metres, pipe) => total + metres * effect[pipe], 0) / totalLength;
      for (let pipe = 0; pipe < effect.length; pipe++) effect[pipe] -= mean;
      logTypical += mean;
    }
    const rate = pipes.length.map((_, pipe) =>
      Math.exp(effects.reduce((log, effect) => log + effect[pipe], logTypical)),
    );
    const expected = rate.map((perYear, pipe) => (perYear * horizon * pipes.length[pipe]) / PER_100_KM);
    // The pipe's frailty is still uncertain: its gamma posterior makes the count negative binomial.
    const shape = (pipe: number) => model.frailtyShape + past[pipe];
    return {
      ...shared,
      model,
      expected,
      probability: expected.map((mean, pipe) => -Math.expm1(-shape(pipe) * Math.log1p(mean / shape(pipe)))),
      variance: expected.map((mean, pipe) => mean ** 2 / shape(pipe)),
      rate,
      rank: placesOf(descendingOrder(rate), rate.length).map((place) => place + 1),
      typicalRate: Math.exp(logTypical),
      effects,
    };
  });
}

/** Fits several models to the same snapshots, sharing the members that they have in common. */
export async function forecastEach(
  records: Records,
  names: ModelName[],
  settings: RiskSettings,
  runner: Runner,
): Promise<Forecast[]> {
  const at = recordsAsOf(records, settings.asOf);
  const { models, state } = await fitRiskModels(at.known, at.coverage, at.asOf, names, settings, runner);
  return applyModels(models, state, at, settings.horizon, runner);
}

/** Fits a model and forecasts with it or, given a `saved` one, applies that to these records without fitting. */
export async function forecastBreaks(
  records: Records,
  settings: RiskSettings,
  runner: Runner,
  saved?: RiskModel,
): Promise<Forecast> {
  if (!saved) return (await forecastEach(records, [settings.model], settings, runner))[0];
  const at = recordsAsOf(records, settings.asOf);
  if (saved.asOf > at.asOf) {
    throw new InputError(
      msg`The model learned from records up to ${isoDate(saved.asOf)}, so it cannot honestly forecast from ${isoDate(at.asOf)}. Use a later date, or fit again.`,
    );
  }
  return (await applyModels([saved], stateOf(saved, at.known, at.coverage, at.asOf), at, settings.horizon, runner))[0];
}
