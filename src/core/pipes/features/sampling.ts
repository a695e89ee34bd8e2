import { YEAR } from '../../calendar';
import { sum, sumBy, tabulate } from '../../numeric/arrays';
import { Random } from '../../numeric/random';
import { keyOf } from '../../table/text';
import { type Period, totalsOver } from '../records/periods';
import { inService, type Pipes } from '../records/records';

/** The pipe-years to train on, a run of rows for each year. */
export interface Sample {
  /** Year y has rows `starts[y]` up to `starts[y + 1]`. */
  starts: number[];
  pipe: Int32Array;
  counts: Float32Array;
  /** How many pipe-years each row stands for. */
  weights: Float32Array;
  /** Metres times years. */
  exposure: Float32Array;
  /** In [0, 1) and the same for all of a pipe's rows, for holding pipes out whole. */
  foldDraw: Float32Array;
}

const QUIET_PER_BREAK = 6;
const [LEAST_QUIET, MOST_QUIET] = [12_000, 200_000];

/** FNV-1a. Drawing by id keeps the sample the same whatever the order of the rows. */
function hash(text: string): number {
  let bits = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) bits = Math.imul(bits ^ text.charCodeAt(at), 0x01000193);
  return bits;
}

/** A rough yearly count for each pipe, from its length and the record of its material and decade. */
export function roughCounts(pipes: Pipes, years: Period[]): Float64Array {
  const DECADES = 64;
  const { length, installed, material } = pipes;
  const cohort = tabulate(
    Int32Array,
    length.length,
    (pipe) => (material.codes[pipe] + 1) * DECADES + (Math.floor(installed[pipe] / YEAR / 10) + 30 || 0),
  );
  const counts = totalsOver(
    years.map((year) => year.counts),
    length.length,
  );
  const exposure = totalsOver(
    years.map((year) => year.exposure),
    length.length,
  ).map((span, pipe) => span * length[pipe]);
  const rate = sum(counts) / sum(exposure);
  const [cohortCounts, cohortExposure] = [counts, exposure].map((values) =>
    sumBy(cohort, (material.labels.length + 1) * DECADES, values),
  );
  return length.map(
    (metres, pipe) => ((metres + 10) * (cohortCounts[cohort[pipe]] + 3)) / (cohortExposure[cohort[pipe]] + 3 / rate),
  );
}

/**
 * Keeps every pipe-year with a break, and a sample of the quiet ones weighted by the inverse of their chance, so
 * that fitted rates stay true. Riskier pipes are likelier to be drawn, since they say more; each pipe's years are
 * drawn systematically, which spreads them evenly.
 */
export function samplePipeYears(pipes: Pipes, years: Period[], seed: number): Sample {
  const interest = roughCounts(pipes, years).map((count) => count ** 0.75);
  const eligible = (year: Period, pipe: number) => year.exposure[pipe] > 0 && inService(pipes, pipe, year.start);
  const broken = new Uint8Array(interest.length);
  const visit = (each: (year: Period, pipe: number, interest: number) => void, done?: () => void) => {
    broken.fill(0);
    for (const year of years) {
      for (let pipe = 0; pipe < interest.length; pipe++) {
        if (eligible(year, pipe)) each(year, pipe, interest[pipe] * (1 + broken[pipe]));
        if (year.counts[pipe] > 0 && broken[pipe] < 4) broken[pipe]++;
      }
      done?.();
    }
  };
  let [events, total] = [0, 0];
  visit((year, pipe, amount) => {
    if (year.counts[pipe] > 0) events++;
    else total += amount;
  });
  const scale = Math.min(MOST_QUIET, Math.max(LEAST_QUIET, QUIET_PER_BREAK * events)) / total;

  const streams = pipes.ids.map((id) => new Random(seed, hash(keyOf(id))));
  const [progress, lots] = [0, 1].map(() => Float64Array.from(streams, (random) => random.next()));
  const rows = {
    starts: [0],
    pipe: [] as number[],
    counts: [] as number[],
    weights: [] as number[],
    exposure: [] as number[],
  };
  visit(
    (year, pipe, amount) => {
      const chance = year.counts[pipe] > 0 ? 1 : Math.min(1, amount * scale);
      progress[pipe] += chance;
      if (progress[pipe] < 1) return;
      progress[pipe]--;
      rows.pipe.push(pipe);
      rows.counts.push(year.counts[pipe]);
      rows.weights.push(1 / chance);
      rows.exposure.push(year.exposure[pipe] * pipes.length[pipe]);
    },
    () => rows.starts.push(rows.pipe.length),
  );
  return {
    starts: rows.starts,
    pipe: new Int32Array(rows.pipe),
    counts: new Float32Array(rows.counts),
    weights: new Float32Array(rows.weights),
    exposure: new Float32Array(rows.exposure),
    foldDraw: tabulate(Float32Array, rows.pipe.length, (row) => lots[rows.pipe[row]]),
  };
}
