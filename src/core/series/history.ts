import { DAY, YEAR } from '../calendar';
import type { Columns } from '../learn/examples';
import { predictNetwork } from '../learn/propagation';
import { fitRidge } from '../learn/ridge';
import { gather, indices, indicesWhere, median, sum, tabulate } from '../numeric/arrays';
import { type Clock, timeOf } from './clock';
import { type Cycles, Profile } from './profiles';

/** A series as the models see it. Each slot depends only on earlier ones, and on constants from the training period. */
export interface History {
  /** The usual value for the time of year, or zero. The rest are departures from it. */
  climate: Float32Array;
  /** Whether the year's cycle is the one that matters, and not the week's. */
  yearly: boolean;
  /** The departures, with spikes clipped. */
  cleaned: Float64Array;
  /** The slow forecast that every model corrects, and its past errors. */
  base(origin: number, target: number): number;
  residual: Float64Array;
  /** The usual size of those errors: overall, and as it stood at an origin for a target's time of day. */
  scale: number;
  volatility(origin: number, target: number): number;
}

// Every constant here was chosen by judgement.
/** The usual size of an error is its median times this, which for normal errors is near their mean size. */
const ERROR_TO_SCALE = 1.25;
/** An error is clipped to this many times the volatility. A lasting change raises that, so it soon gets through. */
const SPIKE = 4;
/** Smoothing rates of the candidates for the base: by time of week, by time of day, and of the level over a whole day. */
export const WEEKLY_RATE = 0.3;
const DAILY_RATE = 0.04;
const LEVEL_RATE = 0.02;
/** Volatility is a weighted mean of the size of the errors: over the whole past, lately, and at the target's time of day. */
const VOLATILITY_WEIGHTS = { overall: 0.15, recent: 0.4, timeOfDay: 0.45 };
/** The recent size is smoothed at `recentPerDay` over a whole day, and at most at `recentPerStep` in one step. */
const VOLATILITY_RATES = { recentPerDay: 0.3, recentPerStep: 0.04, timeOfDay: 0.06 };
/** A yearly wave needs nearly two years of values, ten or more to a year. The penalty only steadies the fit. */
const CLIMATE = { leastPast: 1.9 * YEAR, longestStep: YEAR / 10, harmonics: 2, penalty: 1 };

/** Sines and cosines of the time of year. */
export function yearWaves(clock: Clock, slots: ArrayLike<number>, harmonics: number): Columns {
  return Array.from({ length: 2 * harmonics }, (_, wave) => {
    const harmonic = 1 + Math.floor(wave / 2);
    const phase = wave % 2 === 0 ? 0 : Math.PI / 2;
    return tabulate(Float32Array, slots.length, (at) =>
      Math.sin((2 * Math.PI * harmonic * timeOf(clock, slots[at])) / YEAR + phase),
    );
  });
}

/** The yearly wave of a daily to monthly series, by harmonic regression; zero for any other, or for too short a past. */
function climateOf(values: Float64Array, clock: Clock, fitEnd: number): Float32Array {
  const known = indicesWhere(fitEnd, (slot) => !Number.isNaN(values[slot]));
  if (clock.step < DAY || clock.step > CLIMATE.longestStep || known.length * clock.step < CLIMATE.leastPast)
    return new Float32Array(values.length);
  const waves = yearWaves(clock, indices(values.length), CLIMATE.harmonics);
  const trend = Float32Array.from(known, (slot) => slot / fitEnd);
  const inputs = [...waves.map((wave) => gather(wave, known)), trend];
  // Taking off the first value keeps the precision of a large reading in 32 bits.
  const target = Float32Array.from(known, (slot) => values[slot] - values[known[0]]);
  const fit = fitRidge({ inputs, targets: [target] }, CLIMATE.penalty);
  // The trend and the intercept are fitted only so that they do not distort the wave, and are left out of it.
  const weights = Float64Array.of(...fit.weights.subarray(0, waves.length), 0);
  return predictNetwork({ inputs: waves.length, layers: [{ size: 1, transfer: 'purelin' }], weights }, waves)[0];
}

/** Empty profiles that could be the base, from the finest to the coarsest. */
function baseCandidates({ weekly, daily, none }: Cycles): Profile[] {
  return [
    new Profile(weekly, WEEKLY_RATE),
    new Profile(daily, DAILY_RATE),
    new Profile(none, LEVEL_RATE / daily.period),
  ];
}

/** Which of the candidates has the least mean absolute error one step ahead, and the usual size of that error. */
function chooseBase(training: Float64Array, cycles: Cycles): { best: number; scale: number } {
  const errors = baseCandidates(cycles).map((profile) => {
    profile.of(training);
    const sizes = training.map((value, slot) => Math.abs(value - profile.at(slot - 1, slot)));
    return sizes.filter((size) => !Number.isNaN(size));
  });
  // A profile that could forecast under half as many slots as the coarsest has not been tested enough.
  const leastTested = errors[errors.length - 1].length / 2;
  const means = errors.map((own) => (own.length >= leastTested ? sum(own) / own.length : Infinity));
  const best = Math.max(0, means.indexOf(Math.min(...means)));
  // The median is zero for a series that mostly repeats, and the mean too for a constant one.
  return { best, scale: median(errors[best]) * ERROR_TO_SCALE || means[best] || 1 };
}

/** Runs the base forecast through the series, clipping each spike before any profile learns from it. */
export function historyOf(values: Float64Array, clock: Clock, cycles: Cycles, fitEnd: number): History {
  const climate = climateOf(values, clock, fitEnd);
  const departures = values.map((value, slot) => value - climate[slot]);
  const { best, scale } = chooseBase(departures.subarray(0, fitEnd), cycles);
  // The coarser profiles stand in until the finer has seen the target's season.
  const profiles = baseCandidates(cycles).slice(best);
  const base = (origin: number, target: number) => {
    for (const profile of profiles) {
      const value = profile.at(origin, target);
      if (!Number.isNaN(value)) return value;
    }
    return NaN;
  };
  const recentRate = Math.min(VOLATILITY_RATES.recentPerStep, VOLATILITY_RATES.recentPerDay / cycles.daily.period);
  const recentSize = new Profile(cycles.none, recentRate);
  const sizeByTimeOfDay = new Profile(cycles.daily, VOLATILITY_RATES.timeOfDay);
  const volatility = (origin: number, target: number) =>
    VOLATILITY_WEIGHTS.overall * scale +
    VOLATILITY_WEIGHTS.recent * (recentSize.means[origin] || scale) +
    VOLATILITY_WEIGHTS.timeOfDay * (sizeByTimeOfDay.at(origin, target) || scale);
  const cleaned = departures.slice();
  const residual = new Float64Array(values.length);
  let lastObserved = 0;
  for (let slot = 0; slot < values.length; slot++) {
    // After a long gap the old level says nothing, and a new one is no spike.
    const expected = slot - lastObserved > cycles.none.memory ? NaN : base(slot - 1, slot);
    if (!Number.isNaN(values[slot])) lastObserved = slot;
    const largest = SPIKE * volatility(slot - 1, slot) + Math.abs(residual[slot - 1] || 0);
    residual[slot] = Math.max(-largest, Math.min(largest, departures[slot] - expected));
    if (!Number.isNaN(expected)) cleaned[slot] = expected + residual[slot];
    for (const profile of profiles) profile.add(slot, cleaned[slot]);
    recentSize.add(slot, Math.abs(residual[slot]));
    sizeByTimeOfDay.add(slot, Math.abs(residual[slot]));
  }
  return {
    climate,
    yearly: best > 0 && climate.some(Boolean) && !clock.months,
    cleaned,
    base,
    residual,
    scale,
    volatility,
  };
}
