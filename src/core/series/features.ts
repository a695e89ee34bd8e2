// The models' inputs. The constants have no published source: they were chosen by judgement as the models were
// developed. docs/benchmarks.md scores the result on other weeks.
import { DAY } from '../calendar';
import type { Columns } from '../learn/examples';
import { tabulate } from '../numeric/arrays';
import { type Cases, mapCases } from './cases';
import type { Clock } from './clock';
import { type History, WEEKLY_RATE, yearWaves } from './history';
import { knownSignals } from './known-inputs';
import { type Cycles, Profile, type Seasonality, slotsIn52Weeks } from './profiles';

export interface Features {
  /** What the series has lately done, which the time-lagged network must get from its own memory. */
  recent: Columns;
  /** Other forecasts' differences from the base, and the known inputs. */
  seasonal: Columns;
  /** Further terms of that kind, for the models that can afford them. */
  detail: Columns;
  /** The lead and the calendar, which matter only in combination with the others. */
  context: Columns;
}

/** One input's value for one case. `base` is the base forecast for that case. */
type Term = (origin: number, target: number, base: number) => number;

/** Smoothing rates of the profiles that offer alternatives to the base forecast. */
const ALTERNATIVE_RATES = { slowWeekly: 0.06, fastWeekly: 0.6, fastWorking: 0.35, slowWorking: 0.08 };
/** Smoothing rates of errors: over the latest steps, at one time of day, and at that time on days of one type. */
const STEP_RATE = 0.3;
const TIME_OF_DAY_RATES = { fast: 0.6, medium: 0.4, slow: 0.2, slowest: 0.1 };
const DAY_TYPE_RATE = 0.4;
/** Smoothing rates for a whole day, which are shared among its slots. Each remembers about `1 / rate` days. */
const DAILY_RATES = { halfDay: 2, day: 0.7, knownInput: 0.4, week: 0.2, level: 0.15, month: 0.04 };
/** Through a gap, a smoothed error fades at its own rate over `slowdown`, and no faster than `fastest`. */
const FADE = { slowdown: 3, fastest: 0.3 };
/** The daily shape saturates at about this many times the usual error. */
const SHAPE_RANGE = 8;
/** With a shorter past than this, the time of year would only let a model memorise dates. */
const LEAST_PAST_FOR_SEASONS = 3 * 365 * DAY;

/** The exponentially smoothed value for the target's season, as of the origin, in units of the usual error. */
function smoothed({ scale }: History, values: Float64Array, seasonality: Seasonality, rate: number): Term {
  const fade = Math.min(FADE.fastest, rate / FADE.slowdown);
  const profile = new Profile(seasonality, Math.min(1, rate), fade).of(values);
  return (origin, target) => profile.at(origin, target) / scale;
}

/** How another profile's forecast differs from the base, and that profile's own recent errors. */
function alternative(history: History, { none, daily }: Cycles, seasonality: Seasonality, rate: number) {
  const { cleaned, scale } = history;
  const profile = new Profile(seasonality, rate).of(cleaned);
  const errors = cleaned.map((value, slot) => value - profile.at(slot - 1, slot));
  const difference: Term = (origin, target, base) => (profile.at(origin, target) - base) / scale;
  return {
    difference,
    errors: [
      smoothed(history, errors, none, DAILY_RATES.day / daily.period),
      smoothed(history, errors, daily, TIME_OF_DAY_RATES.slow),
    ],
  };
}

/** A known signal's departure from its own weekly profile: at the target, and smoothed up to the origin. */
function knownTerms(history: History, { weekly, none, daily }: Cycles, signal: Float64Array) {
  const usual = new Profile(weekly, WEEKLY_RATE).of(signal);
  const departure: Term = (origin, target) => signal[target] - usual.at(origin, target);
  // The signal is already standardised, so this undoes the scaling in `smoothed`.
  const past = signal.map((value, slot) => (value - usual.at(slot - 1, slot)) * history.scale);
  return { departure, recent: smoothed(history, past, none, DAILY_RATES.knownInput / daily.period) };
}

/** The mean of a term over the slots on either side of the target, which has less noise than the term itself. */
function atNeighbours(term: Term): Term {
  return (origin, target, base) =>
    (term(origin, Math.max(origin + 1, target - 1), base) + term(origin, target + 1, base)) / 2;
}

function product(first: Term, second: Term): Term {
  return (origin, target, base) => first(origin, target, base) * second(origin, target, base);
}

/** The base forecast's error 52 weeks before the target: at that slot, and smoothed over the day around it. */
function lastYearTerms({ residual, scale }: History, clock: Clock, { none, daily }: Cycles): Term[] {
  const year = slotsIn52Weeks(clock);
  const yearBefore =
    (values: Float64Array, shift: number): Term =>
    (origin, target) => {
      const slot = target - year + shift;
      return slot <= origin && target >= year ? values[slot] / scale : 0;
    };
  const { means } = new Profile(none, Math.min(1, DAILY_RATES.halfDay / daily.period)).of(residual);
  // A moving average lags, so it is read half a day later.
  return [yearBefore(residual, 0), yearBefore(means, Math.floor(daily.period / 2))];
}

function contextTerms({ volatility, scale }: History, { working, daily: { period } }: Cycles): Term[] {
  const angle = (target: number) => (2 * Math.PI * (target % period)) / period;
  const timeOfDay: Term[] = [(_, target) => Math.sin(angle(target)), (_, target) => Math.cos(angle(target))];
  return [
    (origin, target) => 1 / Math.sqrt(target - origin),
    (origin, target) => Math.log(volatility(origin, target) / scale),
    ...(period > 1 ? timeOfDay : []),
    (_, target) => Number(working.classes[target] > 0),
  ];
}

function termsOf(
  history: History,
  clock: Clock,
  cycles: Cycles,
  signals: Float64Array[],
): Record<keyof Features, Term[]> {
  const { cleaned, residual, scale } = history;
  const { weekly, working, daily, none, holiday } = cycles;
  const { period } = daily;
  const error = (seasonality: Seasonality, rate: number) => smoothed(history, residual, seasonality, rate);
  const dayError = error(none, DAILY_RATES.day / period);
  const level = new Profile(none, DAILY_RATES.level / period).of(cleaned);
  // This is positive at the day's peaks and negative at night, so a product with it scales an effect with demand.
  const dailyShape: Term = (origin, _, base) => Math.tanh((base - level.means[origin]) / (SHAPE_RANGE * scale));
  const isHoliday: Term = (_, target) => holiday[target];
  const slowWeekly = alternative(history, cycles, weekly, ALTERNATIVE_RATES.slowWeekly);
  const fastWeekly = alternative(history, cycles, weekly, ALTERNATIVE_RATES.fastWeekly);
  const fastWorking = alternative(history, cycles, working, ALTERNATIVE_RATES.fastWorking);
  const slowWorking = alternative(history, cycles, working, ALTERNATIVE_RATES.slowWorking);
  const alternatives = [slowWeekly, fastWeekly, fastWorking, slowWorking];
  const known = signals.map((signal) => knownTerms(history, cycles, signal));
  return {
    recent: [
      error(none, 1),
      (origin) => residual[origin - 1] / scale,
      error(none, STEP_RATE),
      dayError,
      error(none, DAILY_RATES.week / period),
    ],
    seasonal: [
      ...alternatives.map(({ difference }) => difference),
      error(daily, TIME_OF_DAY_RATES.fast),
      error(daily, TIME_OF_DAY_RATES.slow),
      isHoliday,
      ...known.map(({ departure }) => departure),
    ],
    detail: [
      ...alternatives.flatMap(({ errors }) => errors),
      error(daily, 1),
      error(working, DAY_TYPE_RATE),
      error(none, DAILY_RATES.month / period),
      dailyShape,
      atNeighbours(error(daily, TIME_OF_DAY_RATES.medium)),
      atNeighbours(error(daily, TIME_OF_DAY_RATES.slowest)),
      ...[fastWorking, slowWorking, slowWeekly, fastWeekly].map(({ difference }) => atNeighbours(difference)),
      product(dailyShape, dayError),
      product(isHoliday, fastWorking.difference),
      // Together, these two mark the day before a holiday and the day after one.
      (_, target) => holiday[target + period] - holiday[target - period],
      (_, target) => holiday[target + period] + holiday[target - period],
      ...lastYearTerms(history, clock, cycles),
      ...known.flatMap(({ departure, recent }) => [recent, product(departure, dailyShape)]),
    ],
    context: contextTerms(history, cycles),
  };
}

/** Gives the function that works out every model's inputs, in units of the series' usual error. A missing one is 0. */
export function featureMaker(
  history: History,
  clock: Clock,
  cycles: Cycles,
  known: Float64Array[],
  fitEnd: number,
): (cases: Cases) => Features {
  const signals = known.flatMap((input) => knownSignals(input, cycles, fitEnd));
  const terms = termsOf(history, clock, cycles, signals);
  return (cases) => {
    const { origins, targets } = cases;
    const bases = mapCases(cases, history.base);
    const columns = (group: Term[]) =>
      group.map((term) =>
        tabulate(Float32Array, origins.length, (at) => term(origins[at], targets[at], bases[at]) || 0),
      );
    const seasons = fitEnd * clock.step > LEAST_PAST_FOR_SEASONS ? yearWaves(clock, targets, 1) : [];
    return {
      recent: columns(terms.recent),
      seasonal: columns(terms.seasonal),
      detail: columns(terms.detail),
      context: [...columns(terms.context), ...seasons],
    };
  };
}
