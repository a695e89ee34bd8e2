import { isoDate } from '../calendar';
import { Random } from '../numeric/random';
import { ModalModel } from '../structures/modes';
import { elementCount, PIPE_BRIDGE } from '../structures/structure';
import { LAST_YEAR } from './years';

// Every number in this file is invented.
const SURVEYS = 60;
/** The bridge is this stiff, as a share of its description. */
const AS_BUILT = 0.94;
/** One element, counted from 1, has lost this share of its stiffness in the last few surveys. */
const CORROSION = { element: 4, loss: 0.45, surveys: 4 };
/** The standard deviation of a measurement, as a share of the frequency. */
const NOISE = 0.002;
export const SURVEYED_MODES = 5;
const WORKS = 400;
/** How much each kind of surface multiplies the cost of digging. */
const SURFACES = [
  { surface: 'verge', hardness: 1 },
  { surface: 'street', hardness: 1.4 },
  { surface: 'highway', hardness: 2.1 },
];

/** Monthly surveys of the pipe bridge. It is a little softer than drawn, and in the last few has corroded in one place. */
export function bridgeSurveys(seed: number): { date: string; hertz: number[] }[] {
  const random = new Random(seed, 8);
  const model = new ModalModel(PIPE_BRIDGE);
  const asBuilt = new Array<number>(elementCount(PIPE_BRIDGE)).fill(AS_BUILT);
  const corroded = asBuilt.with(CORROSION.element - 1, AS_BUILT * (1 - CORROSION.loss));
  const intact = model.frequencies(asBuilt).slice(0, SURVEYED_MODES);
  const damaged = model.frequencies(corroded).slice(0, SURVEYED_MODES);
  return Array.from({ length: SURVEYS }, (_, month) => ({
    date: isoDate(Date.UTC(LAST_YEAR + 1, month - SURVEYS, 15)),
    hertz: (month < SURVEYS - CORROSION.surveys ? intact : damaged).map(
      (hertz) => hertz * (1 + NOISE * random.normal()),
    ),
  }));
}

/** Invented past works. The factors of cost multiply, which a straight line cannot follow. */
export function pastWorks(seed: number) {
  const random = new Random(seed, 9);
  return Array.from({ length: WORKS }, () => {
    const length = Math.round(random.between(40, 900));
    const diameter = random.pick([100, 150, 200, 300, 400]);
    const depth = random.between(0.8, 3);
    const { surface, hardness } = random.pick(SURFACES);
    const laying = length * (60 + 0.7 * diameter) * hardness * (0.7 + 0.12 * depth ** 2);
    const cost = (9000 + laying) * Math.exp(0.07 * random.normal());
    const late = hardness + depth + 0.5 * random.normal() > 3.9;
    return { length, diameter, depth, surface, cost, late };
  });
}
