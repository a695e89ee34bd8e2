import { DAY, startOfYear, YEAR } from '../calendar';
import { Random } from '../numeric/random';
import { LAST_YEAR } from './years';

export interface ClimateDay {
  time: number;
  /** The day's mean, in degrees. */
  temperature: number;
  /** Millimetres. */
  rain: number;
}

// Every number in this file is invented.
/** Degrees. */
export const MEAN_TEMPERATURE = 28;
/** Days into the year. */
const HOTTEST_DAY = 125;
const WETTEST_DAY = 235;

/** Tropical weather for the last two years: hot in April, wet from May to November, in spells of some days. */
export function climate(seed: number): ClimateDay[] {
  const random = new Random(seed, 5);
  const days: ClimateDay[] = [];
  // A first-order autoregression of about unit variance, which is positive in a wet and cool spell.
  let spell = 0;
  for (let time = startOfYear(LAST_YEAR - 1); time < startOfYear(LAST_YEAR + 1); time += DAY) {
    const season = (peakDay: number) => Math.cos((2 * Math.PI * (time - peakDay * DAY)) / YEAR);
    spell = 0.75 * spell + 0.66 * random.normal();
    const rain = Math.max(0, spell + 0.9 * season(WETTEST_DAY) - 0.3) * 12 * random.exponential();
    const temperature = MEAN_TEMPERATURE + 1.8 * season(HOTTEST_DAY) - 0.9 * spell + 0.3 * random.normal();
    days.push({ time, rain, temperature });
  }
  return days;
}
