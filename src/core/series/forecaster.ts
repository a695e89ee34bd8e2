import { DAY } from '../calendar';
import type { Trial } from '../learn/time-lagged';
import { gather, indicesWhere, quantiles, tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Task } from '../runner';
import { msg } from '../wording/message';
import { blendShares, MEMBERS, type Members, mix } from './blend';
import type { Clock } from './clock';
import { type Cases, featureMaker } from './features';
import { withoutFlatLines } from './flat-lines';
import { historyOf } from './history';
import { byLead, fitLinear, fitNetwork, fitTrees, type Lessons, leadBands, partOf } from './learners';
import { cyclesOf, Profile } from './profiles';
import type { ForecasterName, SeriesSettings } from './settings';

export interface Problem extends Pick<SeriesSettings, 'model' | 'holidays' | 'trainer' | 'seed'> {
  name: string;
  clock: Clock;
  /** One for each slot up to the last target. Only those before `fitEnd` are learned from. */
  values: Float64Array;
  known: Float64Array[];
  fitEnd: number;
  cases: Cases;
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

const MOST_CASES = 24_000;
const MOST_LEADS_EACH = 4;
const TRAINING_SHARE = 0.7;
const BAND = [0.1, 0.9];
const LEAST_BAND_CASES = 60;

/**
 * Past cases like those asked, in order of target. Where all are asked from one time of day, most start from it too.
 * Of the other leads, some are spread by their logarithm, so that the short ones are learned.
 */
function pastCases(usable: Int32Array, firstOrigin: number, asked: Cases, period: number, random: Random): Cases {
  const horizon = asked.targets.reduce((most, target, at) => Math.max(most, target - asked.origins[at]), 1);
  const phase = asked.origins[0] % period;
  const alignedShare = horizon >= period && asked.origins.every((origin) => origin % period === phase) ? 0.7 : 0;
  const count = Math.min(MOST_CASES, usable.length * Math.min(horizon, MOST_LEADS_EACH));
  const targets = tabulate(
    Int32Array,
    count,
    (at) => usable[Math.floor(((at + random.next()) * usable.length) / count)],
  );
  const origins = targets.map((target) => {
    const most = Math.min(horizon, target - firstOrigin);
    const aligned = 1 + ((target - 1 - phase + period) % period);
    if (aligned <= most && random.next() < alignedShare)
      return target - aligned - period * Math.floor(random.next() ** 2 * Math.floor(1 + (most - aligned) / period));
    return target - (random.next() < 0.6 ? 1 + random.below(most) : Math.floor((most + 1) ** random.next()));
  });
  return { origins, targets };
}

/** Fits every model to one series, weighs them on forecasts from rolling origins in its last 30%, and answers the cases. */
export const solveSeries: Task<Problem, Solution> = {
  name: 'solveSeries',
  run({ name, clock, values: given, known, fitEnd, cases, holidays, model, trainer, seed }, report) {
    const values = withoutFlatLines(given, fitEnd);
    const cycles = cyclesOf(clock, values.length + 1, holidays);
    const history = historyOf(values, clock, cycles, fitEnd);
    const { base, climate, scale, volatility, cleaned } = history;
    const featuresOf = featureMaker(history, clock, cycles, known, fitEnd);
    const each = ({ origins, targets }: Cases, value: (origin: number, target: number) => number) =>
      tabulate(Float64Array, origins.length, (at) => value(origins[at], targets[at]));
    const lessonsOf = (asked: Cases): Lessons => ({
      ...asked,
      ...featuresOf(asked),
      errors: new Float32Array(each(asked, (origin, target) => (cleaned[target] - base(origin, target)) / scale)),
      weights: new Float32Array(each(asked, (origin, target) => Math.sqrt(scale / volatility(origin, target)))),
    });

    const seen = indicesWhere(fitEnd, (slot) => !Number.isNaN(values[slot]));
    // The profiles need a cycle or two before their errors are typical.
    const usable = seen.subarray(Math.max(1, Math.min(2 * cycles.season, seen.length >> 2)));
    const past = pastCases(usable, seen[0], cases, cycles.daily.period, new Random(seed));
    const split = usable[Math.floor(TRAINING_SHARE * usable.length)];
    const all = lessonsOf(past);
    const cut = past.targets.findIndex((target) => target >= split);
    const [training, validation] = [partOf(all, 0, cut), partOf(all, cut)];

    const ridge = fitLinear(training);
    const signal = new Float32Array(
      new Profile(cycles.none, 1, 0.1).of(history.residual).means.map((error) => error / scale || 0),
    );
    const network = fitNetwork(signal, training, validation, ridge, {
      trainer,
      seed,
      onEpoch: (epoch, ...errors) =>
        report({ stage: msg`Training`, epoch: { run: name, epoch, training: errors[0], validation: errors[1] } }),
    });
    const latest = new Profile(cycles.none, 1).of(values);
    const lastSeason = new Profile(
      { ...cycles.none, period: history.yearly ? Math.round((364 * DAY) / clock.step) : cycles.season },
      1,
    ).of(values);
    const floor = seen.every((slot) => values[slot] >= 0) ? 0 : -Infinity;
    const membersOf = (asked: Lessons, taught: Lessons, linear = fitLinear(taught)): Members => {
      const bases = each(asked, (origin, target) => climate[target] + base(origin, target));
      const corrected = (errors: Float32Array) => bases.map((value, at) => Math.max(floor, value + scale * errors[at]));
      const persistence = each(asked, (origin, target) => latest.at(origin, target));
      return {
        ridge: corrected(linear(asked)),
        boosting: corrected(fitTrees(taught, linear, seed)(asked)),
        tlnn: corrected(network.correct(asked)),
        persistence,
        seasonal: each(asked, (origin, target) => lastSeason.at(origin, target)).map((value, at) =>
          Number.isNaN(value) ? persistence[at] : value,
        ),
      };
    };

    const checked = membersOf(validation, training, ridge);
    const actual = gather(values, validation.targets);
    const shares = blendShares(checked, actual);
    const expected = model === 'blend' ? mix(checked, shares) : checked[model];
    const misses = each(validation, volatility).map((size, at) => (actual[at] - expected[at]) / size);
    const reaches = byLead(validation).map((rows) =>
      quantiles(rows.length >= LEAST_BAND_CASES ? gather(misses, rows) : misses, BAND),
    );

    const members = membersOf(lessonsOf(cases), all);
    const forecasts = { ...members, blend: mix(members, shares) };
    const [bands, sizes] = [leadBands(cases), each(cases, volatility)];
    const [low, high] = [Math.min, Math.max].map((outer, side) =>
      forecasts[model].map((value, at) => Math.max(floor, value + sizes[at] * outer(0, reaches[bands[at]][side]))),
    );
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
