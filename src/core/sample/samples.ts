import { isoDate } from '../calendar';
import { Random } from '../numeric/random';
import { type ClimateDay, MEAN_TEMPERATURE } from './climate';
import type { Point } from './streets';
import type { Town } from './town';

// Every number in this file is invented.
const MOST_TAPS = 5;
/** Millimetres in a day. */
const RAIN = { light: 1, heavy: 25 };
/** Where chlorine is under this many mg/L, this share of samples has E. coli. */
const CONTAMINATION = { chlorine: 0.2, share: 0.08 };

function weatherOf({ rain, temperature }: ClimateDay): string {
  if (rain > RAIN.heavy) return 'heavy rain';
  if (rain > RAIN.light) return 'rain';
  return temperature < MEAN_TEMPERATURE ? 'cloudy' : 'sunny';
}

function ecoliResult(chlorine: number, random: Random): string {
  if (chlorine >= CONTAMINATION.chlorine) return '<1';
  return random.next() < CONTAMINATION.share ? String(1 + random.below(4)) : '<1';
}

function meanPoint(points: Point[]): Point {
  const mean = (axis: number) => points.reduce((total, point) => total + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** A laboratory log: rain muddies the water a day or two later, and the farther taps keep less chlorine. */
export function waterSamples({ dmas }: Town, days: ClimateDay[], seed: number) {
  const random = new Random(seed, 6);
  const sites = dmas.slice(0, MOST_TAPS).map(({ name, outline }, at) => ({
    site: at === 0 ? 'Works outlet' : `${name} tap`,
    place: meanPoint(outline),
    distance: at / MOST_TAPS,
    localSilt: 0,
  }));
  // Silt, at the works and at each tap, and the error in dosing are first-order autoregressions.
  let silt = 0;
  let dosing = 0;
  return days.flatMap((today, day) => {
    silt = 0.72 * silt + (days[day - 1]?.rain ?? 0) / 55 + 0.08 * random.normal();
    dosing = 0.9 * dosing + 0.04 * random.normal();
    return sites.map((tap) => {
      tap.localSilt = 0.8 * tap.localSilt + 0.12 * random.normal();
      const turbidity = 0.5 * Math.exp(0.8 * silt + tap.localSilt + 0.4 * tap.distance + 0.1 * random.normal());
      const chlorine = Math.max(0, 0.75 + dosing - 0.4 * tap.distance - 0.1 * silt + 0.04 * random.normal());
      return {
        site: tap.site,
        place: tap.place,
        date: isoDate(today.time),
        weather: weatherOf(today),
        temperature: today.temperature - 0.5 + 0.2 * random.normal(),
        turbidity,
        chlorine,
        codMn: 1.35 * Math.exp(0.42 * silt + 0.06 * random.normal()),
        ph: 7.4 - 0.2 * silt + dosing + 0.05 * random.normal(),
        ecoli: ecoliResult(chlorine, random),
      };
    });
  });
}
