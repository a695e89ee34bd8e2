import { DAY, isoDate } from '../calendar';
import { Random } from '../numeric/random';
import { isWeekend } from '../series/clock';
import { type ClimateDay, MEAN_TEMPERATURE } from './climate';
import type { Town } from './town';

// Every number in this file but the holidays is invented. Flows are multiples of a meter's own size.
const MOST_METERS = 4;
const METERED_DAYS = 240;
const BASE_FLOW = 0.3;
/** Each degree above the mean adds this share to the customers' use. */
const USE_PER_DEGREE = 0.04;
const BURST = { meter: 1, days: 5, flow: 0.2 };
const MISSING_SHARE = 0.003;
/** Vietnam's public holidays that fall on fixed dates. */
const HOLIDAYS = ['01-01', '04-30', '05-01', '09-02'];

function isDayOff(time: number): boolean {
  return isWeekend(new Date(time).getUTCDay()) || HOLIDAYS.includes(isoDate(time).slice(5));
}

function useAt(hour: number, dayOff: boolean): number {
  const peak = (centre: number, width: number) => Math.exp(-(((hour - centre) / width) ** 2));
  const morning = dayOff ? 0.9 * peak(9, 2) : 1.1 * peak(6.8, 1.3);
  return morning + 0.55 * peak(13, 4) + 0.95 * peak(19, 2.4);
}

/** Hourly inflows: morning and evening peaks, later on days off, higher in the heat. The second DMA ends in a burst. */
export function inflows({ dmas }: Town, days: ClimateDay[], seed: number) {
  const random = new Random(seed, 7);
  const meters = dmas.slice(0, MOST_METERS).map(({ name }) => ({ name, size: random.between(8, 25), drift: 0 }));
  const rows = days.slice(-METERED_DAYS).flatMap(({ time, temperature }, day) => {
    const dayOff = isDayOff(time);
    const heatFactor = 1 + USE_PER_DEGREE * (temperature - MEAN_TEMPERATURE);
    return Array.from({ length: 24 }, (_, hour) => {
      const expected = BASE_FLOW + useAt(hour, dayOff) * heatFactor;
      const flows = meters.map((meter, at) => {
        meter.drift = 0.97 * meter.drift + 0.008 * random.normal();
        const burst = at === BURST.meter && day >= METERED_DAYS - BURST.days ? BURST.flow : 0;
        const flow = expected * (1 + meter.drift + 0.025 * random.normal());
        return random.next() < MISSING_SHARE ? NaN : meter.size * (flow + burst);
      });
      return { time: new Date(time + (hour * DAY) / 24).toISOString().slice(0, 16).replace('T', ' '), flows };
    });
  });
  return { names: meters.map(({ name }) => `${name} inflow (L/s)`), rows };
}
