// Turns an input whose later values are known, such as weather, into signals. Every constant was chosen by judgement.
import { standardScale } from '../learn/scaling';
import { quantiles } from '../numeric/arrays';
import { type Cycles, Profile } from './profiles';

/** Scaling an input down makes the ridge penalty hold it back more. */
const SIGNAL_WEIGHT = 0.4;
/** The quantiles at which an input's upper range begins, and at which it is taken to end. */
const HIGH_QUANTILE = 0.7;
const TOP_QUANTILE = 0.99;
/** An intermittent input is stretched to run from 0 to this before its logarithm is taken, so that light rain counts. */
const INTERMITTENT_RANGE = 20;
/** The days over which each signal is averaged. */
const INTERMITTENT_DAYS = { now: 0.1, today: 1, lately: 4 };
const CONTINUOUS_DAYS = { level: 0.7, excess: 0.25 };

/** An exponential moving average over about this many days. It is missing wherever the input is. */
function movingAverage(values: Float64Array, { none, daily }: Cycles, days: number): Float64Array {
  const { means } = new Profile(none, Math.min(1, 1 / (days * daily.period))).of(values);
  return means.map((mean, slot) => (Number.isFinite(values[slot]) ? mean : NaN));
}

function unscaledSignals(input: Float64Array, cycles: Cycles, fitEnd: number): Float64Array[] {
  const [least, middle, high, top] = quantiles(input.subarray(0, fitEnd), [0, 0.5, HIGH_QUANTILE, TOP_QUANTILE]);
  const intermittent = middle === least;
  if (intermittent) {
    const logs = input.map((value) =>
      Math.log1p((INTERMITTENT_RANGE * Math.max(0, value - least)) / (top - least || 1)),
    );
    return [
      movingAverage(logs, cycles, INTERMITTENT_DAYS.now),
      movingAverage(logs, cycles, INTERMITTENT_DAYS.today).map(Math.sqrt),
      movingAverage(logs, cycles, INTERMITTENT_DAYS.lately).map(Math.sqrt),
    ];
  }
  const excess = input.map((value) => Math.max(0, value - high));
  return [movingAverage(input, cycles, CONTINUOUS_DAYS.level), movingAverage(excess, cycles, CONTINUOUS_DAYS.excess)];
}

/**
 * An input that is mostly at its least, as rain is, gives its recent amounts. Any other gives its recent level and how
 * far it is into its upper range, where heat has its effect. Each is standardised on the slots before `fitEnd`.
 */
export function knownSignals(input: Float64Array, cycles: Cycles, fitEnd: number): Float64Array[] {
  return unscaledSignals(input, cycles, fitEnd).map((signal) => {
    const { centre, spread } = standardScale(signal.subarray(0, fitEnd));
    return signal.map((value) => (SIGNAL_WEIGHT * (value - centre)) / spread);
  });
}
