import TinyQueue from 'tinyqueue';
import { descendingOrder, gather, groupRows, membersOf } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';

/** Pipes that could be renewed as one job. As in the knapsack problem, it has a value and a weight. */
export interface CandidatePackage {
  pipes: number[];
  /** Metres. */
  length: number;
  /** The cost, or the breaks, that renewing it would avoid. */
  value: number;
  /** What it takes from the budget. */
  weight: number;
}

export interface PackageRules {
  /** `length`, `value` and `weight` have an entry for each pipe. */
  length: Float64Array;
  value: Float64Array;
  weight: Float64Array;
  /** Added to each package's weight. */
  setup: number;
  /** The bounds on a package's length, in metres. A single pipe longer than `most` cannot be cut, so it stands alone. */
  least: number;
  most: number;
}

/**
 * A neighbour with this share of the package's value for weight is taken along: it would otherwise be stranded, or need
 * a set-up of its own. Chosen by judgement.
 */
const NEARLY_AS_GOOD = 0.85;
/** Of a junction's pipes, only the best few are tried. A street, standing in for a junction, can have thousands. */
const MOST_AT_JUNCTION = 30;

export function candidateOf(pipes: number[], rules: PackageRules): CandidatePackage {
  const total = (values: Float64Array) => pipes.reduce((sum, pipe) => sum + values[pipe], 0);
  return { pipes, length: total(rules.length), value: total(rules.value), weight: rules.setup + total(rules.weight) };
}

/**
 * Groups pipes into connected packages, best value for weight first. It is greedy region growing: each package grows
 * from a seed pipe by its best neighbours. It is kept only if it beats the best that the next seed in the queue
 * promises; otherwise its seed is queued again, at the ratio that it really gave.
 *
 * @param taken 1 for each pipe that may not be used. The pipes that are put in packages are marked in it.
 */
export function buildPackages(adjacency: Topology, rules: PackageRules, taken: Uint8Array): CandidatePackage[] {
  const { length, value, weight, least, most } = rules;
  const density = value.map((own, pipe) => own / weight[pipe] || 0);
  const byDensity = descendingOrder(Float64Array.from(adjacency.pipe, (pipe) => density[pipe]));
  // The adjacency's entries are put best pipe first, so that each junction lists its pipes in that order.
  const pipeAt = gather(adjacency.pipe, byDensity);
  const junctionAt = gather(adjacency.junction, byDensity);
  const ofPipe = groupRows(pipeAt, length.length);
  const ofJunction = groupRows(junctionAt, adjacency.junctionCount);
  // Each pipe holds the number of the last attempt that queued it, so that nothing need be cleared between attempts.
  const queuedIn = new Int32Array(length.length);
  let attempt = 0;

  const queueNeighbours = (pipe: number, frontier: TinyQueue<number>) => {
    for (let own = ofPipe.starts[pipe]; own < ofPipe.starts[pipe + 1]; own++) {
      let queued = 0;
      for (const entry of membersOf(ofJunction, junctionAt[ofPipe.members[own]])) {
        const other = pipeAt[entry];
        if (taken[other] || queuedIn[other] === attempt) continue;
        queuedIn[other] = attempt;
        frontier.push(other);
        queued++;
        if (queued === MOST_AT_JUNCTION) break;
      }
    }
  };

  const grow = (seed: number): CandidatePackage | undefined => {
    const grown: CandidatePackage = { pipes: [], length: 0, value: 0, weight: rules.setup };
    const frontier = new TinyQueue([seed], (a, b) => density[b] - density[a] || a - b);
    attempt++;
    queuedIn[seed] = attempt;
    for (let pipe = frontier.pop(); pipe !== undefined; pipe = frontier.pop()) {
      if (pipe !== seed) {
        const isWorse = density[pipe] <= (NEARLY_AS_GOOD * grown.value) / grown.weight;
        if (isWorse && grown.length >= least) break;
        if (grown.length + length[pipe] > most) continue;
      }
      grown.pipes.push(pipe);
      grown.length += length[pipe];
      grown.value += value[pipe];
      grown.weight += weight[pipe];
      queueNeighbours(pipe, frontier);
    }
    return grown.length >= least ? grown : undefined;
  };

  const seeds = Array.from(density, (ratio, seed) => ({ seed, ratio })).filter(({ ratio }) => ratio > 0);
  const queue = new TinyQueue(seeds, (a, b) => b.ratio - a.ratio || a.seed - b.seed);
  const packages: CandidatePackage[] = [];
  for (let next = queue.pop(); next; next = queue.pop()) {
    const candidate = taken[next.seed] ? undefined : grow(next.seed);
    if (!candidate) continue;
    const ratio = candidate.value / candidate.weight;
    if (ratio < (queue.peek()?.ratio ?? 0)) queue.push({ seed: next.seed, ratio });
    else {
      for (const pipe of candidate.pipes) taken[pipe] = 1;
      packages.push(candidate);
    }
  }
  return packages.sort((a, b) => b.value / b.weight - a.value / a.weight);
}
