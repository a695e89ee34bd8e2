import { tabulate } from '../../numeric/arrays';
import { Random } from '../../numeric/random';
import { keyOf } from '../../table/text';
import { cohortCounts } from '../records/cohort-counts';
import type { Period } from '../records/periods';
import { inService, type Pipes } from '../records/records';

/** The pipe-years to train on, a run of rows for each year. */
export interface Sample {
  /** Year y has rows `starts[y]` up to `starts[y + 1]`. */
  starts: number[];
  pipe: Int32Array;
  /** The pipe's breaks in that year. */
  counts: Float32Array;
  /** How many pipe-years each row stands for. */
  weights: Float32Array;
  /** Metres times years. */
  exposure: Float32Array;
  /** A random number in [0, 1) that decides the row's validation fold. A pipe's rows share it, so it is held out whole. */
  foldDraw: Float32Array;
}

// A quiet pipe-year is one with no break. These five were chosen by judgement, to trade precision against time.

/** The quiet pipe-years to draw for each one with a break, and the bounds on their total. */
const QUIET_PER_BREAK = 6;
const LEAST_QUIET = 12_000;
const MOST_QUIET = 200_000;
/** A pipe's chance of being drawn goes with its expected breaks to this power. Below 1, it evens out the weights. */
const RISK_EXPONENT = 0.75;
/** The chance is also multiplied by one more than the pipe's earlier years with a break, counting up to this many. */
const MOST_BROKEN_YEARS = 4;

/** The 32-bit FNV-1a hash. Drawing by id keeps the sample the same whatever the order of the rows. */
function hash(text: string): number {
  let bits = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) bits = Math.imul(bits ^ text.charCodeAt(at), 0x01000193);
  return bits;
}

/**
 * Visits each pipe in each year that it began in service and on record, with its size measure: the number to which its
 * chance of being drawn is proportional. The years come in order.
 */
function eachPipeYear(
  pipes: Pipes,
  years: Period[],
  risk: Float64Array,
  visit: (year: Period, pipe: number, size: number) => void,
  afterYear?: () => void,
): void {
  const brokenYears = new Uint8Array(risk.length);
  for (const year of years) {
    for (let pipe = 0; pipe < risk.length; pipe++) {
      const isEligible = year.exposure[pipe] > 0 && inService(pipes, pipe, year.start);
      if (isEligible) visit(year, pipe, risk[pipe] * (1 + brokenYears[pipe]));
      if (year.counts[pipe] > 0 && brokenYears[pipe] < MOST_BROKEN_YEARS) brokenYears[pipe]++;
    }
    afterYear?.();
  }
}

/** What to multiply a quiet pipe-year's size measure by, to get its chance of being drawn. */
function chancePerSize(pipes: Pipes, years: Period[], risk: Float64Array): number {
  let withBreaks = 0;
  let quietSize = 0;
  eachPipeYear(pipes, years, risk, (year, pipe, size) => {
    if (year.counts[pipe] > 0) withBreaks++;
    else quietSize += size;
  });
  const wanted = Math.min(MOST_QUIET, Math.max(LEAST_QUIET, QUIET_PER_BREAK * withBreaks));
  return wanted / quietSize;
}

/**
 * Case-control sampling: keeps every pipe-year with a break, and a sample of the quiet ones. Each is weighted by the
 * inverse of its chance (Horvitz and Thompson 1952), so that fitted rates stay true. Riskier pipes are likelier to be
 * drawn, since they say more. Each pipe's years are drawn systematically from a random start, which spreads them evenly.
 */
export function samplePipeYears(pipes: Pipes, years: Period[], seed: number): Sample {
  const risk = cohortCounts(pipes, years).map((count) => count ** RISK_EXPONENT);
  const scale = chancePerSize(pipes, years, risk);
  const streams = pipes.ids.map((id) => new Random(seed, hash(keyOf(id))));
  // A pipe is drawn each time that the running total of its chances passes 1.
  const runningChance = Float64Array.from(streams, (random) => random.next());
  const foldDraws = Float64Array.from(streams, (random) => random.next());
  const rows = {
    starts: [0],
    pipe: [] as number[],
    counts: [] as number[],
    weights: [] as number[],
    exposure: [] as number[],
  };
  const draw = (year: Period, pipe: number, size: number) => {
    const chance = year.counts[pipe] > 0 ? 1 : Math.min(1, size * scale);
    runningChance[pipe] += chance;
    if (runningChance[pipe] < 1) return;
    runningChance[pipe]--;
    rows.pipe.push(pipe);
    rows.counts.push(year.counts[pipe]);
    rows.weights.push(1 / chance);
    rows.exposure.push(year.exposure[pipe] * pipes.length[pipe]);
  };
  eachPipeYear(pipes, years, risk, draw, () => rows.starts.push(rows.pipe.length));
  return {
    starts: rows.starts,
    pipe: new Int32Array(rows.pipe),
    counts: new Float32Array(rows.counts),
    weights: new Float32Array(rows.weights),
    exposure: new Float32Array(rows.exposure),
    foldDraw: tabulate(Float32Array, rows.pipe.length, (row) => foldDraws[rows.pipe[row]]),
  };
}
