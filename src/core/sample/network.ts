// The town's pipes. Every number here is invented, to give a plausible mix of ages and materials.
import type { Random } from '../numeric/random';
import { type Field, smoothField } from './field';
import { between, distance, type Point, type Street, sideways } from './streets';
import { LAST_YEAR } from './years';

export interface TownPipe {
  id: string;
  dma: string;
  street: string;
  service: boolean;
  material: string;
  diameter: number;
  length: number;
  installed: number;
  soil: Soil;
  /** The diameter of the main that feeds it. */
  feeder: number;
  /** How many pipes join it. */
  connections: number;
  path: Point[];
}

export type Soil = 'soft clay' | 'loam' | 'sand';

/** Metres across a district of one age, and across a patch of one soil. */
const GROWTH_SCALE = 520;
const SOIL_SCALE = 380;
const RENEWED_SHARE = 0.1;
/** Millimetres. A size that is listed twice is twice as likely. */
const MAIN_DIAMETERS = { avenue: [200, 250], street: [100, 100, 150], alley: [50] };
const SERVICE_DIAMETER = 25;
const LEAST_FEEDER = 150;
const MOST_SERVICES = 99;

/** Where the town grew late, and where its ground is clay. */
export interface Terrain {
  growth: Field;
  clay: Field;
}

export function terrainOf(random: Random): Terrain {
  return { growth: smoothField(random, GROWTH_SCALE), clay: smoothField(random, SOIL_SCALE) };
}

/** To the centimetre. */
function lengthOf(path: Point[]): number {
  const metres = path.slice(1).reduce((sum, point, at) => sum + distance(path[at], point), 0);
  return Math.round(100 * metres) / 100;
}

function soilOf(clay: number): Soil {
  if (clay > 0.35) return 'soft clay';
  return clay > -0.4 ? 'loam' : 'sand';
}

/** Mains were laid as the town grew, the avenues first, and a few have since been renewed. */
function mainYear({ rank, path }: Street, growth: Field, random: Random): number {
  if (random.next() < RENEWED_SHARE) return Math.round(random.between(2008, LAST_YEAR - 2));
  const yearsEarlier = rank === 'avenue' ? 8 : 0;
  return Math.round(1990 + 18 * growth(path[1]) - yearsEarlier + random.between(-3, 3));
}

function mainMaterial({ rank }: Street, installed: number): string {
  if (installed < 1982) return 'Cast iron';
  if (rank === 'avenue') return 'Ductile iron';
  return installed < 2004 ? 'uPVC' : 'HDPE';
}

function serviceMaterial(installed: number): string {
  if (installed < 1997) return 'uPVC';
  return installed < 2008 ? 'PE' : 'HDPE';
}

/** One of `count` services that are spread along a street's two legs. `number` counts from 1. */
function layService(street: Street, main: TownPipe, number: number, count: number, random: Random) {
  const along = (2 * (number - random.between(0.2, 0.8))) / count;
  const [from, to] = along < 1 ? street.path : street.path.slice(1);
  const tap = between(from, to, along % 1);
  const metres = random.between(5, street.rank === 'alley' ? 8 : 16);
  const side = random.pick([-1, 1]);
  const path = [tap, sideways(tap, from, to, metres * side)];
  const installed = Math.min(LAST_YEAR - 1, Math.max(main.installed, 1985) + random.below(12));
  return {
    service: true,
    material: serviceMaterial(installed),
    diameter: SERVICE_DIAMETER,
    length: lengthOf(path),
    installed,
    feeder: main.diameter,
    connections: 1,
    path,
  };
}

/** A main in each street, with enough services to make `count` pipes in all. */
export function layPipes(
  streets: Street[],
  count: number,
  dmaAt: (point: Point) => string,
  { growth, clay }: Terrain,
  random: Random,
): TownPipe[] {
  const pipes: TownPipe[] = [];
  streets.forEach((street, at) => {
    const { name, rank, path } = street;
    const installed = mainYear(street, growth, random);
    const diameter = random.pick(MAIN_DIAMETERS[rank]);
    const dueSoFar = Math.round(((at + 1) * count) / streets.length);
    const services = Math.min(dueSoFar - pipes.length - 1, MOST_SERVICES);
    const place = { dma: dmaAt(path[1]), street: name, soil: soilOf(clay(path[1])) };
    const main: TownPipe = {
      ...place,
      id: `M${at + 1}`,
      service: false,
      material: mainMaterial(street, installed),
      diameter,
      length: lengthOf(path),
      installed,
      feeder: Math.max(diameter, LEAST_FEEDER),
      connections: services + 2,
      path,
    };
    pipes.push(main);
    for (let number = 1; number <= services; number++)
      pipes.push({ ...place, id: `S${at + 1}-${number}`, ...layService(street, main, number, services, random) });
  });
  return pipes;
}
