import { DAY, isoDay } from '../calendar';
import { type Clock, isWeekend, SUNDAY, slotsInDay, timeOf, weekdayOf } from './clock';

/** Two slots are in the same season if they are a whole number of periods apart, and of the same class. */
export interface Seasonality {
  period: number;
  classes: Uint8Array;
  /** Slots. What is older than this when readings resume is forgotten. */
  memory: number;
}

export interface Cycles {
  /** The same time on the same day of the week, a holiday counting as a Sunday; for monthly series, the same month. */
  weekly: Seasonality;
  /** The same time on the same type of day. The class is 0 for a working day, and else 1 more than the weekday. */
  working: Seasonality;
  /** The same time on any day. */
  daily: Seasonality;
  /** Every slot is in the one season. */
  none: Seasonality;
  /** Slots in a week, or for monthly series in a year; 1 if there is no such cycle. */
  season: number;
  /** 1 in each slot of a holiday that is not a Sunday anyway. */
  holiday: Uint8Array;
}

/** Levels are forgotten after a gap of this many weeks or other seasons, if it has this many slots. By judgement. */
const MEMORY = { seasons: 8, slots: 56 };
/** However long its period, a profile remembers at least this many of them. By judgement. */
const LEAST_PERIODS = 3;

/** A year that keeps the day of the week. */
export function slotsIn52Weeks({ step }: Clock): number {
  return Math.round((52 * 7 * DAY) / step);
}

function seasonLength(clock: Clock): number {
  if (slotsInDay(clock) > 0) return 7 * slotsInDay(clock);
  return clock.months > 0 && 12 % clock.months === 0 ? 12 / clock.months : 1;
}

/** Each of `holidays` is YYYY-MM-DD, or MM-DD for every year. */
export function cyclesOf(clock: Clock, length: number, holidays: string[]): Cycles {
  const period = slotsInDay(clock);
  const season = seasonLength(clock);
  const weekly = new Uint8Array(length);
  const working = new Uint8Array(length);
  const holiday = new Uint8Array(length);
  const listed = new Set(holidays);
  let today = NaN;
  let isHoliday = false;
  for (let slot = 0; slot < length; slot++) {
    if (period === 0) {
      weekly[slot] = slot % season;
      continue;
    }
    const day = Math.floor(timeOf(clock, slot) / DAY);
    if (day !== today) isHoliday = listed.has(isoDay(day)) || listed.has(isoDay(day).slice(5));
    today = day;
    const weekday = isHoliday ? SUNDAY : weekdayOf(day);
    weekly[slot] = weekday;
    working[slot] = isWeekend(weekday) ? 1 + weekday : 0;
    holiday[slot] = Number(isHoliday && weekdayOf(day) !== SUNDAY);
  }
  const memory = Math.max(MEMORY.slots, MEMORY.seasons * season);
  const daily = { period: period || 1, classes: new Uint8Array(length), memory };
  return {
    weekly: { ...daily, classes: weekly },
    working: { ...daily, classes: working },
    daily,
    none: { ...daily, period: 1 },
    season,
    holiday,
  };
}

/** The last slot of the target's season that is not after the origin; negative if there is none. */
function lastInSeason({ period, classes }: Seasonality, origin: number, target: number): number {
  let slot = target - Math.ceil((target - origin) / period) * period;
  while (slot >= 0 && classes[slot] !== classes[target]) slot -= period;
  return slot;
}

/**
 * Simple exponential smoothing within each season, which starts as a plain mean until there are `1 / rate` values. It is
 * filled in order of time, so each slot holds only its own past.
 */
export class Profile {
  readonly means: Float64Array;
  private readonly counts: Float32Array;
  /** For each slot, the last one up to it that had a value: in its own season, and in any. */
  private readonly seen: Int32Array;
  private readonly latest: Int32Array;
  private readonly memory: number;

  /** `fade` pulls the mean towards zero at each missing value, for a departure that does not last. */
  constructor(
    readonly seasonality: Seasonality,
    private readonly rate: number,
    private readonly fade = 0,
  ) {
    this.means = new Float64Array(seasonality.classes.length);
    this.counts = new Float32Array(seasonality.classes.length);
    this.seen = new Int32Array(seasonality.classes.length);
    this.latest = new Int32Array(seasonality.classes.length);
    this.memory = Math.max(seasonality.memory, LEAST_PERIODS * seasonality.period);
  }

  add(slot: number, value: number): void {
    const before = lastInSeason(this.seasonality, slot - 1, slot);
    const earlier = before < 0 ? 0 : this.counts[before];
    if (Number.isNaN(value)) {
      this.seen[slot] = this.seen[before] ?? 0;
      this.latest[slot] = this.latest[slot - 1] ?? 0;
      this.counts[slot] = earlier;
      this.means[slot] = earlier > 0 ? this.means[before] * (1 - this.fade) : NaN;
      return;
    }
    this.seen[slot] = slot;
    this.latest[slot] = slot;
    if (earlier === 0 || slot - this.seen[before] > this.memory) {
      this.counts[slot] = 1;
      this.means[slot] = value;
      return;
    }
    const mean = this.means[before];
    this.counts[slot] = earlier + 1;
    this.means[slot] = mean + Math.max(this.rate, 1 / (earlier + 1)) * (value - mean);
  }

  of(values: ArrayLike<number>): this {
    for (let slot = 0; slot < values.length; slot++) this.add(slot, values[slot]);
    return this;
  }

  /** The mean for the target's season as it stood at the origin; NaN if that season has had no recent value. */
  at(origin: number, target: number): number {
    const slot = lastInSeason(this.seasonality, origin, target);
    return slot < 0 || this.latest[origin] - this.seen[slot] > this.memory ? NaN : this.means[slot];
  }
}
