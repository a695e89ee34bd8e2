import { Matrix } from 'ml-matrix';
import { supportsOf } from './layout';
import { type Beam, type Frame, type Structure, sectionOf } from './structure';

/** A structure's matrices, over the degrees of freedom that no support holds. */
export interface Assembly {
  mass: Matrix;
  /** The part of the stiffness matrix that each element gives. */
  stiffness: Matrix[];
  /** Each node's place along the structure, and the index of its sideways movement, or -1 if it is held. */
  nodes: { position: number; freedom: number }[];
  rigidModes: number;
}

/** Enough for the first six modes of a span to be within 0.1%. */
const LEAST_PIECES = 20;

// The standard matrices of a beam element of unit length, over the deflection and the rotation at each of its ends.
/** To be multiplied by EI / l³. */
const BEAM_STIFFNESS = [
  [12, 6, -12, 6],
  [6, 4, -6, 2],
  [-12, -6, 12, -6],
  [6, 2, -6, 4],
];
/** To be multiplied by the element's mass over `MASS_DIVISOR`. */
const BEAM_MASS = [
  [156, 22, 54, -13],
  [22, 4, 13, -3],
  [54, 13, 156, -22],
  [-13, -3, -22, 4],
];
const MASS_DIVISOR = 420;

/** Each rotation, in the odd rows and columns, brings a factor of the element's length. */
function forLength(block: number[][], length: number): number[][] {
  return block.map((row, i) => row.map((value, j) => value * length ** ((i % 2) + (j % 2))));
}

/** For each node, the indices of its deflection and its rotation, or -1 for one that a support holds. */
function numberFreedoms(beam: Beam, nodes: number, piecesPerElement: number): { freedoms: number[][]; size: number } {
  const supports = new Map(supportsOf(beam).map(({ end, kind }) => [end * piecesPerElement, kind]));
  const freedoms: number[][] = [];
  let size = 0;
  for (let node = 0; node < nodes; node++) {
    const deflection = supports.has(node) ? -1 : size;
    if (deflection >= 0) size++;
    const rotation = supports.get(node) === 'clamp' ? -1 : size;
    if (rotation >= 0) size++;
    freedoms.push([deflection, rotation]);
  }
  return { freedoms, size };
}

function addTo(matrix: Matrix, freedoms: number[], scale: number, block: number[][]): void {
  freedoms.forEach((row, i) => {
    for (const [j, column] of freedoms.entries())
      if (row >= 0 && column >= 0) matrix.set(row, column, matrix.get(row, column) + scale * block[i][j]);
  });
}

/** A shear building: a lumped mass for each floor, and a spring for each storey. */
function assembleFrame({ base, masses_kg, stiffness_n_per_m }: Frame): Assembly {
  const first = base === 'free' ? 0 : -1;
  const stiffness = stiffness_n_per_m.map((k, storey) => {
    const matrix = Matrix.zeros(masses_kg.length, masses_kg.length);
    addTo(matrix, [first + storey, first + storey + 1], k, [
      [1, -1],
      [-1, 1],
    ]);
    return matrix;
  });
  const nodes = Array.from({ length: stiffness.length + 1 }, (_, floor) => ({
    position: floor,
    freedom: first + floor,
  }));
  return { mass: Matrix.diag(masses_kg), stiffness, nodes, rigidModes: first + 1 };
}

/**
 * Euler-Bernoulli elements with cubic Hermite shapes and consistent mass. Each element that can be damaged is cut into
 * pieces, so that a coarse description still gives accurate modes.
 */
function assembleBeam(beam: Beam): Assembly {
  const { spans_m, elements_per_span } = beam;
  const { ei_n_m2, mass_kg_per_m } = sectionOf(beam);
  const pieces = Math.ceil(LEAST_PIECES / Math.sqrt(spans_m.length) / elements_per_span);
  const perSpan = pieces * elements_per_span;
  const last = perSpan * spans_m.length;
  const { freedoms, size } = numberFreedoms(beam, last + 1, pieces);
  const mass = Matrix.zeros(size, size);
  const stiffness = Array.from({ length: last / pieces }, () => Matrix.zeros(size, size));
  const nodes = [{ position: 0, freedom: freedoms[0][0] }];
  for (let piece = 0; piece < last; piece++) {
    const length = spans_m[Math.floor(piece / perSpan)] / perSpan;
    const ends = [...freedoms[piece], ...freedoms[piece + 1]];
    addTo(stiffness[Math.floor(piece / pieces)], ends, ei_n_m2 / length ** 3, forLength(BEAM_STIFFNESS, length));
    addTo(mass, ends, (mass_kg_per_m * length) / MASS_DIVISOR, forLength(BEAM_MASS, length));
    nodes.push({ position: nodes[piece].position + length, freedom: ends[2] });
  }
  return { mass, stiffness, nodes, rigidModes: 0 };
}

export function assemble(structure: Structure): Assembly {
  return structure.kind === 'beam' ? assembleBeam(structure) : assembleFrame(structure);
}
