import type { Random } from '../numeric/random';
import type { Point } from './streets';

/** A value between -1 and 1 that varies smoothly over the town. */
export type Field = (point: Point) => number;

const WAVES = 5;

/** A sum of random plane waves, with features about `scale` metres across. */
export function smoothField(random: Random, scale: number): Field {
  const waves = Array.from({ length: WAVES }, () => ({
    across: random.normal() / scale,
    up: random.normal() / scale,
    phase: random.between(0, 7),
  }));
  return ([east, north]) =>
    Math.tanh(waves.reduce((sum, { across, up, phase }) => sum + Math.sin(east * across + north * up + phase), 0) / 2);
}
