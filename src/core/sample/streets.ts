import type { Random } from '../numeric/random';

export type Point = [east: number, north: number];

/** One block's length of street, in metres from the town's centre. */
export interface Street {
  name: string;
  rank: 'avenue' | 'street' | 'alley';
  path: Point[];
}

// Every number in this file was chosen by judgement, for the look of the map.
/** Metres between streets. */
const BLOCK = 105;
const AVENUE_EVERY = 6;
/** The share of the grid's links that are left out, avenues apart, and the share of the rest that have an alley. */
const MISSING_SHARE = 0.2;
const ALLEY_SHARE = 0.3;
/** The grid is turned by about 20 degrees. */
const TURN = { cos: 0.94, sin: 0.34 };

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

/** Steps from `from` at a right angle to the line a-b, turned by `skew` radians. */
export function sideways(from: Point, a: Point, b: Point, metres: number, skew = 0): Point {
  const angle = Math.atan2(b[1] - a[1], b[0] - a[0]) + Math.PI / 2 + skew;
  return [from[0] + metres * Math.cos(angle), from[1] + metres * Math.sin(angle)];
}

/** The corners of a square grid of uneven blocks, bent by slow waves. */
function gridCorners(side: number, random: Random): Point[][] {
  const lines = () => Array.from({ length: side }, (_, line) => (line - side / 2 + random.between(-0.3, 0.3)) * BLOCK);
  const easts = lines();
  const norths = lines();
  return easts.map((east) =>
    norths.map((north): Point => {
      const x = east + 120 * Math.sin(north / 430 + 1) + 45 * Math.sin((east + north) / 210) + random.between(-16, 16);
      const y = north + 100 * Math.sin(east / 520 + 2) + 40 * Math.sin((east - north) / 260) + random.between(-16, 16);
      return [TURN.cos * x + TURN.sin * y, TURN.cos * y - TURN.sin * x];
    }),
  );
}

/** What lies between two corners on one of the grid's lines: nothing, a street with a bend, or that and an alley. */
function link(from: Point, to: Point | undefined, line: number, name: string, random: Random): Street[] {
  if (!to) return [];
  const avenue = line % AVENUE_EVERY === 2;
  if (!avenue && random.next() < MISSING_SHARE) return [];
  const onLine = between(from, to, random.between(0.35, 0.65));
  const middle = sideways(onLine, from, to, random.between(-1, 1) * (avenue ? 2 : 8));
  const street: Street = { name, rank: avenue ? 'avenue' : 'street', path: [from, middle, to] };
  if (random.next() > ALLEY_SHARE) return [street];
  const leg = random.between(18, 28) * random.pick([-1, 1]);
  const bend = sideways(middle, from, to, leg, random.between(-0.3, 0.3));
  const alleyName = `Hẻm ${random.below(300) + 1} ${name}`;
  const end = sideways(bend, from, to, leg, random.between(-0.9, 0.9));
  return [street, { name: alleyName, rank: 'alley', path: [middle, bend, end] }];
}

/** The distance from the centre, stretched so that the town's outline has three lobes and is wider than it is tall. */
function remoteness({ path }: Street): number {
  const [east, north] = path[0];
  return Math.hypot(east / 1.25, north) / (1 + 0.13 * Math.sin(3 * Math.atan2(north, east) + 1));
}

/** The `count` most central streets of a bent grid with missing links and dead-end alleys, from the centre outward. */
export function layStreets(count: number, random: Random): Street[] {
  const corners = gridCorners(Math.ceil(Math.sqrt(count) * 1.1) + 4, random);
  const streets = corners.flatMap((column, i) =>
    column.flatMap((corner, j) => [
      ...link(corner, column[j + 1], i, `Đường số ${2 * i + 1}`, random),
      ...link(corner, corners[i + 1]?.[j], j, `Đường số ${2 * j + 2}`, random),
    ]),
  );
  return streets
    .map((street) => ({ street, far: remoteness(street) }))
    .sort((a, b) => a.far - b.far)
    .slice(0, count)
    .map(({ street }) => street);
}

/** The part of a convex polygon that is nearer to `own` than to `other`, by Sutherland-Hodgman clipping. */
export function nearerPart(polygon: Point[], own: Point, other: Point): Point[] {
  const nearness = (point: Point) => distance(point, other) ** 2 - distance(point, own) ** 2;
  return polygon.flatMap((point, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const here = nearness(point);
    const there = nearness(next);
    const crossing = here * there < 0 ? [between(point, next, here / (here - there))] : [];
    return here >= 0 ? [point, ...crossing] : crossing;
  });
}
