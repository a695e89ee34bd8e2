import { YEAR } from '../../calendar';
import { localPlane, midpoints } from '../../geometry/measure';
import type { Period } from '../records/periods';
import { type Pipes, servingAt } from '../records/records';
import type { Input } from './attributes';
import { alongPipes, type Neighbourhood, neighbourSums, sameCategory, withinDistance } from './neighbourhoods';
import { findTopology, junctionInputs, type Topology } from './topology';

/** Breaks observed on each pipe beside the number expected of a pipe like it, with older years counting for less. */
class Tally {
  readonly observed: Float32Array;
  readonly expected: Float32Array;

  constructor(
    pipeCount: number,
    private readonly halfLife: number,
  ) {
    this.observed = new Float32Array(pipeCount);
    this.expected = new Float32Array(pipeCount);
  }

  add(years: number, counts?: Uint8Array, expected?: Float32Array): void {
    const kept = 0.5 ** (years / this.halfLife);
    for (let pipe = 0; pipe < this.observed.length; pipe++) {
      this.observed[pipe] = this.observed[pipe] * kept + (counts ? counts[pipe] : 0);
      this.expected[pipe] = this.expected[pipe] * kept + (expected ? expected[pipe] : 0);
    }
  }
}

/** Metres. */
const NEIGHBOUR_RADII = [60, 200, 700];
/** Expected breaks' worth of belief that a neighbourhood is ordinary. */
const NEIGHBOUR_PRIOR = 2;

/** Which of the surroundings a set of pipes can tell of. A model needs the same ones wherever it is applied. */
export interface Surroundings {
  neighbours: boolean;
  junctions: boolean;
  street: boolean;
  dma: boolean;
}

/** Walks forward through the years. Its inputs see only the years that it has been given so far. */
export class History {
  readonly whole: Tally;
  readonly surroundings: Surroundings;
  private readonly recent: Tally;
  private readonly fading: Tally;
  private readonly latest: Tally;
  private readonly topology?: Topology;
  private readonly nearby: Neighbourhood[];
  private now = NaN;

  constructor(private readonly pipes: Pipes) {
    const count = pipes.ids.length;
    [this.whole, this.fading, this.recent, this.latest] = [Infinity, 12, 5, 1].map(
      (halfLife) => new Tally(count, halfLife),
    );
    const plane = pipes.geometry?.x.length ? localPlane(pipes.geometry)(pipes.geometry) : undefined;
    const topology = findTopology(pipes, plane);
    const middles = plane && midpoints(plane);
    this.topology = topology;
    this.nearby = NEIGHBOUR_RADII.flatMap((radius) =>
      middles ? withinDistance(middles, radius) : topology ? alongPipes(topology, pipes.length, radius) : [],
    );
    const varies = (codes: Int32Array) => codes.some((code) => code !== codes[0]);
    this.surroundings = {
      neighbours: this.nearby.length > 0,
      junctions: !!topology,
      street: varies(pipes.street.codes),
      dma: varies(pipes.dma.codes),
    };
  }

  /** Lets time pass with nothing recorded. */
  skipTo(time: number): void {
    if (time > this.now)
      for (const tally of [this.fading, this.recent, this.latest]) tally.add((time - this.now) / YEAR);
    this.now = time;
  }

  add(year: Period, expected: Float32Array): void {
    for (const tally of [this.whole, this.fading, this.recent, this.latest]) tally.add(1, year.counts, expected);
    this.now = year.end;
  }

  /** The paper's Prior, R, N0 and RD: the pipe's own record, its surroundings' record, and its junctions. */
  inputs(frailtyShape: number, wanted: Surroundings): Input[] {
    const { pipes, topology, fading } = this;
    const frailty = ({ observed, expected }: Tally, priorSlope: number): Input => ({
      factor: 'history',
      priorSlope,
      at: () => (pipe) => Math.log((frailtyShape + observed[pipe]) / (frailtyShape + expected[pipe])),
    });
    const around = (factor: string, neighbourhood: Neighbourhood): Input => ({
      factor,
      priorSlope: 0.25,
      at() {
        const [observed, expected] = [fading.observed, fading.expected].map((values) =>
          neighbourSums(neighbourhood, values),
        );
        return (pipe) => Math.log((NEIGHBOUR_PRIOR + observed(pipe)) / (NEIGHBOUR_PRIOR + expected(pipe)));
      },
    });
    const density = (neighbourhood: Neighbourhood): Input => ({
      factor: 'connections',
      at(time) {
        const serving = servingAt(pipes, time);
        const metres = neighbourSums(
          neighbourhood,
          new Float32Array(pipes.length).map((length, pipe) => length * serving[pipe]),
        );
        return (pipe) => Math.log(100 + metres(pipe));
      },
    });
    const inputs: Input[] = [
      frailty(this.whole, 0.6),
      frailty(this.recent, 0.4),
      { factor: 'history', at: () => (pipe) => Math.log1p(this.latest.observed[pipe]) },
      ...(wanted.neighbours ? this.nearby.map((neighbourhood) => around('neighbours', neighbourhood)) : []),
      ...(wanted.neighbours ? [density(this.nearby[0])] : []),
      ...(wanted.street ? [around('neighbours', sameCategory(pipes.street))] : []),
      ...(wanted.dma ? [around('neighbours', sameCategory(pipes.dma))] : []),
    ];
    if (!wanted.junctions || !topology) return inputs;
    let cached: { time: number } & ReturnType<typeof junctionInputs>;
    const junctionsAt = (time: number) => {
      if (cached?.time !== time) cached = { time, ...junctionInputs(topology, pipes, servingAt(pipes, time)) };
      return cached;
    };
    return [
      ...inputs,
      { factor: 'connections', at: (time) => (pipe) => Math.log1p(junctionsAt(time).connections[pipe]) },
      {
        factor: 'connections',
        at: (time) => (pipe) => Math.log(junctionsAt(time).feeder[pipe] / pipes.diameter[pipe]) || 0,
      },
    ];
  }
}
