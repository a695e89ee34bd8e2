import { groupRows, indices, membersOf, sumBy } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';

/** The parts of a network that valves can shut off, with the valves between them. */
export interface Segments {
  count: number;
  ofPipe: Int32Array;
  /** Two segments for each valve. */
  ends: Int32Array;
}

/** `valved` marks the entries of the topology at which a valve parts a pipe from its junction. */
export function findSegments(
  { junctionCount, pipe, junction }: Topology,
  pipeCount: number,
  valved: Uint8Array,
): Segments {
  const parent = indices(pipeCount + junctionCount);
  const rootOf = (member: number) => {
    let at = member;
    while (parent[at] !== at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  };
  for (let entry = 0; entry < pipe.length; entry++)
    if (!valved[entry]) parent[rootOf(pipeCount + junction[entry])] = rootOf(pipe[entry]);
  const numbers = new Map<number, number>();
  const segmentOf = indices(parent.length).map((member) => {
    const root = rootOf(member);
    if (!numbers.has(root)) numbers.set(root, numbers.size);
    return numbers.get(root) as number;
  });
  const valves = indices(pipe.length).filter((entry) => valved[entry]);
  const ends = new Int32Array(2 * valves.length).map(
    (_, end) => segmentOf[end & 1 ? pipeCount + junction[valves[end >> 1]] : pipe[valves[end >> 1]]],
  );
  return { count: numbers.size, ofPipe: segmentOf.slice(0, pipeCount), ends };
}

/**
 * For each pipe, the total of each amount on its segment and on whatever shutting that cuts off. The sources are not
 * known, so of the parts that a shut segment leaves, the longest is taken to keep its supply. The parts are found
 * in one depth-first search, as for articulation points (Hopcroft and Tarjan 1973).
 */
export function lostWhenShut(
  { count, ofPipe, ends }: Segments,
  length: Float64Array,
  amounts: Float64Array[],
): Float64Array[] {
  const links = groupRows(ends, count);
  const own = [length, ...amounts].map((values) => sumBy(ofPipe, count, values));
  // For each segment: the totals of its subtree, of the subtrees that only it feeds, and of the longest of those.
  const [below, parted, longest] = [
    own.map((totals) => totals.slice()),
    ...[0, 1].map(() => own.map(() => new Float64Array(count))),
  ];
  const [found, low, next, rootOf] = [0, 1, 2, 3].map(() => new Int32Array(count));
  let clock = 0;
  for (let root = 0; root < count; root++) {
    for (const path = found[root] ? [] : [root]; path.length > 0; ) {
      const here = path[path.length - 1];
      if (!found[here]) [found[here], low[here], rootOf[here]] = [++clock, clock, root];
      const other = ends[membersOf(links, here)[next[here]++] ^ 1];
      if (next[here] <= links.starts[here + 1] - links.starts[here]) {
        if (found[other]) low[here] = Math.min(low[here], found[other]);
        else path.push(other);
        continue;
      }
      path.pop();
      const above = path.at(-1);
      if (above === undefined) break;
      low[above] = Math.min(low[above], low[here]);
      const isParted = low[here] >= found[above];
      const isLongest = isParted && below[0][here] > longest[0][above];
      for (let what = 0; what < own.length; what++) {
        below[what][above] += below[what][here];
        if (isParted) parted[what][above] += below[what][here];
        if (isLongest) longest[what][above] = below[what][here];
      }
    }
  }
  return amounts.map((_, at) =>
    Float64Array.from(ofPipe, (segment) => {
      const rest = (what: number) => below[what][rootOf[segment]] - own[what][segment] - parted[what][segment];
      const supplied = rest(0) >= longest[0][segment] ? rest(at + 1) : longest[at + 1][segment];
      return Math.max(0, below[at + 1][rootOf[segment]] - supplied);
    }),
  );
}
