// The town's break history. Every number here is invented.
import { DAY, isoDate, startOfYear } from '../calendar';
import type { Random } from '../numeric/random';
import type { Field } from './field';
import type { Soil, TownPipe } from './network';
import { between, type Point } from './streets';
import { LAST_YEAR } from './years';

export interface TownBreak {
  pipe: TownPipe;
  date: string;
  cause: string;
  place: Point;
}

/** Breaks per 100 km a year, for the reference pipe in loam. */
const MATERIAL_RATES: Record<string, number> = { 'Cast iron': 30, 'Ductile iron': 3, uPVC: 9, PE: 7, HDPE: 2 };
const REFERENCE = { diameter: 100, age: 25 };
const METRES_IN_100_KM = 100_000;
const SOIL_FACTORS: Record<Soil, number> = { 'soft clay': 2.2, loam: 1, sand: 0.5 };
/** What each year of age adds to the log of the rate. */
const AGEING = 0.035;
/** The most that a hot spot adds to the log of the rate. */
const HOT_SPOT_EFFECT = 1.1;
/** Each pipe has its own gamma-distributed factor, of mean 1 and this shape. */
const FRAILTY_SHAPE = 1.2;
/** The standard deviation of the log of a year's factor, which stands for its weather. */
const YEAR_SPREAD = 0.12;
/** A cause that is listed twice is twice as likely. */
const CAUSES = ['joint', 'joint', 'corrosion', 'ground movement', 'ground movement', 'pressure', 'third party'];

/** Breaks per 100 km a year at the reference age. */
function drawRate({ material, diameter, soil, path }: TownPipe, hotSpots: Field, random: Random): number {
  const recorded = MATERIAL_RATES[material] * (REFERENCE.diameter / diameter) ** 0.5 * SOIL_FACTORS[soil];
  const local = Math.exp(HOT_SPOT_EFFECT * hotSpots(path[0]));
  return (recorded * local * random.gamma(FRAILTY_SHAPE)) / FRAILTY_SHAPE;
}

/** Poisson counts for each pipe and year, in order of date. `hotSpots` is a cause that no column of the register shows. */
export function simulateBreaks(pipes: TownPipe[], years: number, hotSpots: Field, random: Random): TownBreak[] {
  const yearFactors = Array.from({ length: years }, () => Math.exp(YEAR_SPREAD * random.normal()));
  const breaks: TownBreak[] = [];
  for (const pipe of pipes) {
    const rate = drawRate(pipe, hotSpots, random);
    yearFactors.forEach((yearFactor, yearsBack) => {
      const year = LAST_YEAR - yearsBack;
      const age = year - pipe.installed;
      const ageFactor = age > 0 ? Math.exp(AGEING * (age - REFERENCE.age)) : 0;
      const count = random.poisson((rate * yearFactor * ageFactor * pipe.length) / METRES_IN_100_KM);
      for (let made = 0; made < count; made++) {
        const date = isoDate(startOfYear(year) + random.below(365) * DAY);
        const cause = random.pick(CAUSES);
        const place = between(pipe.path[0], pipe.path[1], random.between(0.2, 0.9));
        breaks.push({ pipe, date, cause, place });
      }
    });
  }
  return breaks.sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
}
