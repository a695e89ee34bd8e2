import TinyQueue from 'tinyqueue';
import { descendingOrder, groupRows, membersOf } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';

export interface Bundle {
  pipes: number[];
  length: number;
  value: number;
  /** What it takes from the budget. */
  weight: number;
}

export interface PackageRules {
  length: Float64Array;
  value: Float64Array;
  weight: Float64Array;
  /** Added to each package's weight. */
  setup: number;
  /** Metres. A single pipe longer than `most` cannot be cut, so it stands alone. */
  least: number;
  most: number;
}

/** A neighbour this good, against the package so far, is taken along: it would otherwise be stranded, or need a set-up of its own. */
const NEARLY_AS_GOOD = 0.85;
/** Of a junction's pipes, only the best few are tried. A street, standing in for a junction, can have thousands. */
const MOST_AT_JUNCTION = 30;

export function bundleOf(pipes: number[], rules: PackageRules): Bundle {
  const total = (values: Float64Array) => pipes.reduce((sum, pipe) => sum + values[pipe], 0);
  return { pipes, length: total(rules.length), value: total(rules.value), weight: rules.setup + total(rules.weight) };
}

/**
 * Parts the free pipes into connected packages, best value for weight first. Each grows from a seed by its best
 * neighbours, and is kept only once no other seed could give a better one. `taken` is changed.
 */
export function buildPackages(adjacency: Topology, rules: PackageRules, taken: Uint8Array): Bundle[] {
  const { length, value, weight, least, most } = rules;
  const density = value.map((worth, pipe) => worth / weight[pipe] || 0);
  const byDensity = descendingOrder(Float64Array.from(adjacency.pipe, (pipe) => density[pipe]));
  const [pipeAt, junctionAt] = [adjacency.pipe, adjacency.junction].map((column) =>
    byDensity.map((entry) => column[entry]),
  );
  const [ofPipe, ofJunction] = [groupRows(pipeAt, length.length), groupRows(junctionAt, adjacency.junctionCount)];
  const met = new Int32Array(length.length);
  let attempt = 0;

  const grow = (seed: number): Bundle | undefined => {
    const bundle: Bundle = { pipes: [], length: 0, value: 0, weight: rules.setup };
    const frontier = new TinyQueue([seed], (a, b) => density[b] - density[a] || a - b);
    met[seed] = ++attempt;
    for (let pipe = frontier.pop(); pipe !== undefined; pipe = frontier.pop()) {
      if (
        bundle.length >= least &&
        bundle.pipes.length > 0 &&
        density[pipe] <= (NEARLY_AS_GOOD * bundle.value) / bundle.weight
      )
        break;
      if (bundle.pipes.length > 0 && bundle.length + length[pipe] > most) continue;
      bundle.pipes.push(pipe);
      bundle.length += length[pipe];
      bundle.value += value[pipe];
      bundle.weight += weight[pipe];
      for (let own = ofPipe.starts[pipe]; own < ofPipe.starts[pipe + 1]; own++) {
        let tried = 0;
        for (const entry of membersOf(ofJunction, junctionAt[ofPipe.members[own]])) {
          const other = pipeAt[entry];
          if (taken[other] || met[other] === attempt) continue;
          met[other] = attempt;
          frontier.push(other);
          if (++tried === MOST_AT_JUNCTION) break;
        }
      }
    }
    return bundle.length >= least ? bundle : undefined;
  };

  const seeds = Array.from(density, (ratio, seed) => ({ seed, ratio })).filter(({ ratio }) => ratio > 0);
  const queue = new TinyQueue(seeds, (a, b) => b.ratio - a.ratio || a.seed - b.seed);
  const bundles: Bundle[] = [];
  for (let next = queue.pop(); next; next = queue.pop()) {
    const bundle = taken[next.seed] ? undefined : grow(next.seed);
    if (!bundle) continue;
    const ratio = bundle.value / bundle.weight;
    if (ratio < (queue.peek()?.ratio ?? 0)) queue.push({ seed: next.seed, ratio });
    else {
      for (const pipe of bundle.pipes) taken[pipe] = 1;
      bundles.push(bundle);
    }
  }
  return bundles.sort((a, b) => b.value / b.weight - a.value / a.weight);
}
