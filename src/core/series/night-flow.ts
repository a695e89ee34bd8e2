import { DAY } from '../calendar';
import { median, tabulate } from '../numeric/arrays';
import { type Clock, slotFrom, timeOf } from './clock';

/** Each night's least flow, and the top of the band in which the nights before it put it. */
export interface NightFlow {
  time: Float64Array;
  least: Float64Array;
  usual: Float64Array;
  limit: Float64Array;
  /** Runs of nights above the band. One is `ongoing` if no later night has come back down. */
  rises: { from: number; nights: number; extra: number; ongoing: boolean }[];
}

const HOUR = DAY / 24;
/** The standard deviation of a normal distribution, over its median absolute deviation. */
const MAD_TO_SD = 1.4826;
/** The band reaches this many standard deviations above the usual flow, as on a Shewhart control chart. */
const STANDARD_DEVIATIONS = 3;

// The rest were chosen by judgement.
/** The night runs from midnight for this long. */
const NIGHT = 6 * HOUR;
/** A logger with a longer step would miss the minimum. */
const LONGEST_STEP = 2 * HOUR;
/** The share of a night's slots that must have a value. */
const LEAST_COVERAGE = 0.8;
/** How many earlier nights give the usual flow, and how many its spread. */
const LEVEL_NIGHTS = 14;
const SPREAD_NIGHTS = 56;
/** The least rise that counts, as a share of the usual flow. */
const LEAST_RISE = 0.08;
/** This many nights in a row above the band are a rise. */
const SUSTAINED = 3;
/** After this many nights, a rise is taken for the new normal. */
const LONGEST = 28;

/** The midnight that starts each whole night on record, and that night's least flow, or NaN if too much is missing. */
function nightlyMinima(values: Float64Array, clock: Clock): Pick<NightFlow, 'time' | 'least'> {
  const firstDay = Math.ceil(clock.start / DAY);
  const lastDay = Math.floor((timeOf(clock, values.length) - NIGHT) / DAY);
  const time = tabulate(Float64Array, Math.max(0, lastDay + 1 - firstDay), (night) => (firstDay + night) * DAY);
  const least = time.map((start) => {
    const night = values.subarray(slotFrom(clock, start), slotFrom(clock, start + NIGHT));
    const known = night.filter((value) => !Number.isNaN(value));
    return known.length >= LEAST_COVERAGE * night.length ? known.reduce((low, value) => Math.min(low, value)) : NaN;
  });
  return { time, least };
}

/**
 * Minimum night flow, on a control chart of the rolling median and median absolute deviation. The band is held where it
 * was while flow stays above it, so that a burst cannot teach it to expect one.
 */
export function nightFlow(values: Float64Array, clock: Clock): NightFlow | undefined {
  if (clock.step > LONGEST_STEP) return undefined;
  const { time, least } = nightlyMinima(values, clock);
  const usual = new Float64Array(time.length).fill(NaN);
  const limit = new Float64Array(time.length).fill(NaN);
  const rises: NightFlow['rises'] = [];
  const normal: number[] = [];
  const departures: number[] = [];
  let above: number[] = [];
  const endRun = (ongoing: boolean) => {
    if (above.length >= SUSTAINED)
      rises.push({
        from: time[above[0]],
        nights: above.length,
        extra: median(above.map((night) => least[night] - usual[night])),
        ongoing,
      });
    normal.push(...above.map((night) => least[night]));
    above = [];
  };
  least.forEach((flow, night) => {
    if (Number.isNaN(flow)) return;
    if (above.length >= LONGEST) endRun(false);
    const level = median(normal.slice(-LEVEL_NIGHTS));
    if (departures.length >= LEVEL_NIGHTS) {
      usual[night] = level;
      const reach = STANDARD_DEVIATIONS * MAD_TO_SD * median(departures.slice(-SPREAD_NIGHTS));
      limit[night] = level + Math.max(reach, LEAST_RISE * Math.abs(level));
    }
    if (flow > limit[night]) {
      above.push(night);
      return;
    }
    endRun(false);
    if (normal.length > 0) departures.push(Math.abs(flow - level));
    normal.push(flow);
  });
  endRun(true);
  return { time, least, usual, limit, rises };
}
