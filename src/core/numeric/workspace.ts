import { kernelBytes } from './kernel-bytes';

type Address = number;

/** The functions of kernels/, where each is described. */
interface Kernels {
  factorCholesky(
    single: boolean,
    system: Address,
    length: number,
    order: number,
    damping: number,
    work: Address,
  ): 0 | 1;
  solveCholesky(single: boolean, b: Address, length: number, order: number, work: Address): void;
  addDotProducts(
    out: Address,
    outStride: number,
    a: Address,
    aCount: number,
    b: Address,
    bCount: number,
    stride: number,
    length: number,
    lower: boolean,
  ): void;
  combineVectors(
    out: Address,
    outCount: number,
    vectors: Address,
    count: number,
    weights: Address,
    outStep: number,
    step: number,
    stride: number,
    length: number,
  ): void;
  multiplyVectors(
    out: Address,
    vectors: Address,
    count: number,
    by: Address,
    byStride: number,
    stride: number,
    length: number,
  ): void;
  spreadPairs(out: Address, outStride: number, pairs: Address, outer: number, inner: number): void;
  activate(kind: number, values: Address, slopes: Address, count: number, stride: number, length: number): void;
  lossTerms(
    kind: number,
    outputs: Address,
    targets: Address,
    weights: Address,
    offsets: Address,
    downhill: Address,
    curvature: Address,
    length: number,
  ): number;
  addHistograms(
    targets: Address,
    rows: Address,
    rowCount: number,
    nodes: Address,
    bins: Address,
    width: number,
    inputStride: number,
    downhill: Address,
    curvature: Address,
  ): void;
  descendRows(nodes: Address, rowCount: number, bins: Address, width: number, splits: Address): void;
  addLeafValues(outputs: Address, nodes: Address, rowCount: number, values: Address): void;
  creditPaths(
    parts: Address,
    inputs: Address,
    first: number,
    end: number,
    splitInputs: Address,
    thresholds: Address,
    values: Address,
    trees: number,
    depth: number,
  ): void;
  rootCurvature(downhill: Address, curvature: Address, length: number): void;
}

/** The bytes in a page of WebAssembly memory. */
const PAGE = 65536;
/** 2 GiB, below which every address is a positive 32-bit integer. */
const MOST_PAGES = 32768;
const CACHE_LINE = 64;

// Declared shared only because shared memory can grow without detaching the arrays already handed out.
const memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
const module = new WebAssembly.Module(Uint8Array.from(atob(kernelBytes), (letter) => letter.charCodeAt(0)));
export const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;

/** The first free address. Memory is handed out as a stack, and address 0 is kept to mean "none". */
let top = PAGE;

interface ArrayKind<Values> {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
}

/** A zeroed array in the kernels' memory, whose `byteOffset` is its address. It lasts until `withWorkspace` returns. */
export function allocate<Values>(kind: ArrayKind<Values>, length: number): Values {
  const start = top;
  const end = start + Math.ceil((length * kind.BYTES_PER_ELEMENT) / CACHE_LINE) * CACHE_LINE;
  if (end > MOST_PAGES * PAGE)
    throw new RangeError(`This job needs over ${end} bytes of working memory; the most is ${MOST_PAGES * PAGE}.`);
  const missing = end - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
  new Float64Array(memory.buffer, start, (end - start) / 8).fill(0);
  top = end;
  return new kind(memory.buffer, start, length);
}

export function copyIn<Values extends Float32Array | Int32Array | Uint32Array>(values: Values): Values {
  const copy = allocate(values.constructor as ArrayKind<Values>, values.length);
  copy.set(values);
  return copy;
}

/** Runs synchronous work, then frees what it allocated. */
export function withWorkspace<Result>(work: () => Result): Result {
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

/** The kernels take vectors in whole runs of 16 values. */
export function padded(length: number): number {
  return Math.ceil(length / 16) * 16;
}

/** A vector length that is an odd number of cache lines, so that stacked vectors do not evict each other. */
export function staggered(length: number): number {
  return padded(length) | 16;
}
