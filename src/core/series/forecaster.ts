import type { Trial } from '../learn/time-lagged';
import { gather, indicesWhere, quantiles } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Task } from '../runner';
import { msg } from '../wording/message';
import { blendShares, MEMBERS, type Members, mix } from './blend';
import { byLead, type Cases, leadBands, mapCases, pastCases } from './cases';
import type { Clock } from './clock';
import { type Features, featureMaker } from './features';
import { withoutFlatLines } from './flat-lines';
import { type History, historyOf } from './history';
import type { Layout } from './layout';
import { type Corrector, type Dataset, fitLinear, fitNetwork, fitTrees, sliceDataset } from './learners';
import { type Cycles, cyclesOf, Profile, slotsIn52Weeks } from './profiles';
import type { ForecasterName, SeriesSettings } from './settings';

export interface Problem extends Omit<Layout, 'time'>, Pick<SeriesSettings, 'model' | 'holidays' | 'trainer' | 'seed'> {
  name: string;
  /** Each known input, on the same slots as `values`. */
  known: Float64Array[];
}

export interface Solution {
  forecasts: Record<ForecasterName, Float64Array>;
  /** The chosen model's 80% band. */
  low: Float64Array;
  high: Float64Array;
  /** NaN where the meter gave nothing, or had stuck. */
  observed: Float64Array;
  /** How many readings were taken for a stuck meter's. */
  stuck: number;
  shares: Partial<Record<ForecasterName, number>>;
  trials: Trial[];
}

/** The customary 70/30 split, in order of time. */
const TRAINING_SHARE = 0.7;
/** The quantiles that bound an 80% prediction interval. */
const BAND_QUANTILES = [0.1, 0.9];
// The rest were chosen by judgement.
/** A band of leads with fewer validation cases than this takes its interval from all the leads. */
const LEAST_BAND_CASES = 60;
/** The profiles' errors are not typical at first, so this many seasons go unlearned, up to this share of the past. */
const WARM_UP = { seasons: 2, share: 0.25 };
/** In the network's signal, the last error fades by this share at each missing value. */
const SIGNAL_FADE = 0.1;

function datasetOf({ cleaned, base, scale, volatility }: History, cases: Cases, features: Features): Dataset {
  const errors = mapCases(cases, (origin, target) => (cleaned[target] - base(origin, target)) / scale);
  const weights = mapCases(cases, (origin, target) => Math.sqrt(scale / volatility(origin, target)));
  return { ...cases, ...features, errors: new Float32Array(errors), weights: new Float32Array(weights) };
}

/** Gives the function that makes the naive and seasonal naive forecasts. The second falls back on the first. */
function baselineMaker(values: Float64Array, clock: Clock, { none, season }: Cycles, yearly: boolean) {
  const latest = new Profile(none, 1).of(values);
  const lastSeason = new Profile({ ...none, period: yearly ? slotsIn52Weeks(clock) : season }, 1).of(values);
  return (cases: Cases): Pick<Members, 'persistence' | 'seasonal'> => ({
    persistence: mapCases(cases, (origin, target) => latest.at(origin, target)),
    seasonal: mapCases(cases, (origin, target) => {
      const value = lastSeason.at(origin, target);
      return Number.isNaN(value) ? latest.at(origin, target) : value;
    }),
  });
}

/**
 * An empirical prediction interval, as offsets from each case's forecast. It takes the quantiles of the validation
 * errors at similar leads, each in units of the volatility at its own time. The interval always holds the forecast.
 */
function intervalOffsets({ volatility }: History, validation: Cases, errors: Float64Array, cases: Cases) {
  const scaled = mapCases(validation, volatility).map((size, at) => errors[at] / size);
  const limits = byLead(validation).map((rows) =>
    quantiles(rows.length >= LEAST_BAND_CASES ? gather(scaled, rows) : scaled, BAND_QUANTILES),
  );
  const bands = leadBands(cases);
  const sizes = mapCases(cases, volatility);
  return {
    below: sizes.map((size, at) => size * Math.min(0, limits[bands[at]][0])),
    above: sizes.map((size, at) => size * Math.max(0, limits[bands[at]][1])),
  };
}

/** Fits every model to one series, weighs them on forecasts from rolling origins in its last 30%, and answers the cases. */
export const fitAndForecast: Task<Problem, Solution> = {
  name: 'fitAndForecast',
  run({ name, clock, values: given, known, fitEnd, cases, holidays, model, trainer, seed }, report) {
    const values = withoutFlatLines(given, fitEnd);
    const cycles = cyclesOf(clock, values.length + 1, holidays);
    const history = historyOf(values, clock, cycles, fitEnd);
    const { base, climate, scale } = history;
    const featuresOf = featureMaker(history, clock, cycles, known, fitEnd);
    const baselinesOf = baselineMaker(values, clock, cycles, history.yearly);

    const observedSlots = indicesWhere(fitEnd, (slot) => !Number.isNaN(values[slot]));
    const warmUp = Math.min(WARM_UP.seasons * cycles.season, Math.floor(WARM_UP.share * observedSlots.length));
    const usable = observedSlots.subarray(Math.max(1, warmUp));
    const past = pastCases(usable, observedSlots[0], cases, cycles.daily.period, new Random(seed));
    const all = datasetOf(history, past, featuresOf(past));
    const validationFrom = usable[Math.floor(TRAINING_SHARE * usable.length)];
    const split = past.targets.findIndex((target) => target >= validationFrom);
    const training = sliceDataset(all, 0, split);
    const validation = sliceDataset(all, split);

    const ridge = fitLinear(training);
    const latestErrors = new Profile(cycles.none, 1, SIGNAL_FADE).of(history.residual).means;
    const signal = new Float32Array(latestErrors.map((error) => error / scale || 0));
    const network = fitNetwork(signal, training, validation, ridge, {
      trainer,
      seed,
      onEpoch: (epoch, training, validation) =>
        report({ stage: msg`Training`, epoch: { run: name, epoch, training, validation } }),
    });
    // A series that has never been negative, such as a flow, is not forecast to be.
    const floor = observedSlots.every((slot) => values[slot] >= 0) ? 0 : -Infinity;
    const membersOf = (wanted: Dataset, fittedOn: Dataset, linear: Corrector): Members => {
      const bases = mapCases(wanted, (origin, target) => climate[target] + base(origin, target));
      const corrected = (errors: Float32Array) => bases.map((value, at) => Math.max(floor, value + scale * errors[at]));
      const trees = fitTrees(fittedOn, linear, seed);
      return {
        ridge: corrected(linear(wanted)),
        boosting: corrected(trees(wanted)),
        tlnn: corrected(network.correct(wanted)),
        ...baselinesOf(wanted),
      };
    };

    const validated = membersOf(validation, training, ridge);
    const actual = gather(values, validation.targets);
    const shares = blendShares(validated, actual);
    const expected = model === 'blend' ? mix(validated, shares) : validated[model];
    const errors = actual.map((value, at) => value - expected[at]);
    const { below, above } = intervalOffsets(history, validation, errors, cases);

    // The ridge and the trees are refitted on the whole past. The network is kept, since it needs cases to stop on.
    const members = membersOf(datasetOf(history, cases, featuresOf(cases)), all, fitLinear(all));
    const forecasts = { ...members, blend: mix(members, shares) };
    const low = forecasts[model].map((value, at) => Math.max(floor, value + below[at]));
    const high = forecasts[model].map((value, at) => Math.max(floor, value + above[at]));
    return {
      forecasts,
      low,
      high,
      stuck: given.filter((value, slot) => !Number.isNaN(value) && Number.isNaN(values[slot])).length,
      observed: gather(values, cases.targets),
      shares: Object.fromEntries(MEMBERS.map((member, at) => [member, shares[at]])),
      trials: network.trials,
    };
  },
};
