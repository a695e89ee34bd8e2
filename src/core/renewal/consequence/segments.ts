import { groupRows, indices, sumBy } from '../../numeric/arrays';
import type { Topology } from '../../pipes/features/topology';

/** The parts of a network that valves can shut off, with the valves between them. */
export interface Segments {
  count: number;
  /** Each pipe's segment. */
  ofPipe: Int32Array;
  /** The segments on the two sides of each valve, at `2 * valve` and `2 * valve + 1`. */
  ends: Int32Array;
}

/**
 * Finds the segments by union-find, over the pipes and then the junctions. A junction with valves on every side is a
 * segment with no pipes.
 *
 * @param valved 1 for each entry of the topology at which a valve parts a pipe from its junction.
 */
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
  const ends = new Int32Array(2 * valves.length);
  valves.forEach((entry, valve) => {
    ends[2 * valve] = segmentOf[pipe[entry]];
    ends[2 * valve + 1] = segmentOf[pipeCount + junction[entry]];
  });
  return { count: numbers.size, ofPipe: segmentOf.slice(0, pipeCount), ends };
}

/** A depth-first search of the segments, through their valves. Each array but `finished` is indexed by segment. */
interface SearchTree {
  /** The segments in the order that the search left them, so that each comes before its parent. */
  finished: number[];
  /** -1 for the root of a connected part of the network. */
  parent: Int32Array;
  root: Int32Array;
  /** 1 if the segment and those below it reach the rest of the network only through its parent. */
  hangsOnParent: Uint8Array;
}

/** The search for articulation points of Hopcroft and Tarjan (1973), with its own stack, since it can run very deep. */
function searchSegments({ count, ends }: Segments): SearchTree {
  const sides = groupRows(ends, count);
  const nextSide = sides.starts.slice(0, count);
  const finished: number[] = [];
  const parent = new Int32Array(count).fill(-1);
  const root = new Int32Array(count);
  const hangsOnParent = new Uint8Array(count);
  // When each segment was discovered, counting from 1, and the earliest discovery that its subtree has a valve to.
  const discovered = new Int32Array(count);
  const lowPoint = new Int32Array(count);
  let clock = 0;
  for (let start = 0; start < count; start++) {
    if (discovered[start]) continue;
    const path = [start];
    while (path.length > 0) {
      const here = path[path.length - 1];
      if (!discovered[here]) {
        clock++;
        discovered[here] = clock;
        lowPoint[here] = clock;
        root[here] = start;
      }
      if (nextSide[here] < sides.starts[here + 1]) {
        const side = sides.members[nextSide[here]];
        nextSide[here]++;
        const other = ends[side % 2 === 0 ? side + 1 : side - 1];
        if (discovered[other]) {
          lowPoint[here] = Math.min(lowPoint[here], discovered[other]);
        } else {
          parent[other] = here;
          path.push(other);
        }
        continue;
      }
      path.pop();
      finished.push(here);
      const above = parent[here];
      if (above < 0) continue;
      lowPoint[above] = Math.min(lowPoint[above], lowPoint[here]);
      hangsOnParent[here] = Number(lowPoint[here] >= discovered[above]);
    }
  }
  return { finished, parent, root, hangsOnParent };
}

/** Sums an amount over the search tree. Both results are indexed by segment. */
function treeTotals({ count, ofPipe }: Segments, tree: SearchTree, amount: Float64Array) {
  const own = sumBy(ofPipe, count, amount);
  const subtree = own.slice();
  const hanging = new Float64Array(count);
  for (const segment of tree.finished) {
    const above = tree.parent[segment];
    if (above < 0) continue;
    subtree[above] += subtree[segment];
    if (tree.hangsOnParent[segment]) hanging[above] += subtree[segment];
  }
  return {
    /** The amount on the segment and all those below it. */
    subtree,
    /** The amount that is still joined to the root when the segment is shut. */
    rest: own.map((onSegment, segment) => subtree[tree.root[segment]] - onSegment - hanging[segment]),
  };
}

/**
 * For each pipe, the total of each amount on its segment and on whatever shutting that cuts off. The sources are not
 * known, so of the parts that a shut segment leaves, the longest is taken to keep its supply.
 *
 * @param amounts Each has a value for each pipe, such as its customers.
 */
export function lostWhenShut(segments: Segments, length: Float64Array, amounts: Float64Array[]): Float64Array[] {
  const tree = searchSegments(segments);
  const lengths = treeTotals(segments, tree, length);
  // For each segment, the child whose branch is the longest of those that hang on it, or -1.
  const longestBranch = new Int32Array(segments.count).fill(-1);
  const longestLength = new Float64Array(segments.count);
  for (const segment of tree.finished) {
    const above = tree.parent[segment];
    if (!tree.hangsOnParent[segment] || lengths.subtree[segment] <= longestLength[above]) continue;
    longestBranch[above] = segment;
    longestLength[above] = lengths.subtree[segment];
  }
  return amounts.map((amount) => {
    const { subtree, rest } = treeTotals(segments, tree, amount);
    return Float64Array.from(segments.ofPipe, (segment) => {
      const branch = longestBranch[segment];
      const onBranch = branch < 0 ? 0 : subtree[branch];
      const supplied = lengths.rest[segment] >= longestLength[segment] ? rest[segment] : onBranch;
      return Math.max(0, subtree[tree.root[segment]] - supplied);
    });
  });
}
