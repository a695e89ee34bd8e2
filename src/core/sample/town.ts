import { Random } from '../numeric/random';
import { simulateBreaks, type TownBreak } from './breaks';
import { layDmas, nearestDma, type TownDma } from './dmas';
import { smoothField } from './field';
import { layPipes, type TownPipe, terrainOf } from './network';
import { layStreets } from './streets';

export interface Town {
  pipes: TownPipe[];
  breaks: TownBreak[];
  dmas: TownDma[];
}

export interface TownOptions {
  pipes: number;
  /** How many years of break records there are, ending with `LAST_YEAR`. */
  years: number;
  seed: number;
}

export const DEFAULT_TOWN: TownOptions = { pipes: 8000, years: 20, seed: 1 };

const SERVICES_PER_STREET = 5;
/** Metres across a patch where pipes break more often. */
const HOT_SPOT_SCALE = 170;

/** An invented network with an invented history. It shows the app at work, and says nothing about its accuracy. */
export function generateTown({ pipes: count, years, seed }: TownOptions): Town {
  // Every step draws from the one stream, so their order is part of what a seed gives.
  const random = new Random(seed);
  const streets = layStreets(Math.ceil(count / (1 + SERVICES_PER_STREET)), random);
  const dmas = layDmas(streets, random);
  const terrain = terrainOf(random);
  const hotSpots = smoothField(random, HOT_SPOT_SCALE);
  const pipes = layPipes(streets, count, (point) => nearestDma(dmas, point).name, terrain, random);
  return { pipes, breaks: simulateBreaks(pipes, years, hotSpots, random), dmas };
}
