// Finds a stuck meter by its runs of equal readings. Every threshold here was chosen by judgement.

/** The fewest equal readings that can be a stuck meter. */
const FLAT_RUN = 4;
/** A value is a true resting state, as of a pump at zero, if its runs fill this share of the past. */
const RESTING_SHARE = 0.15;
/** A smaller share is enough if the series comes back to the value in this many runs. */
const RECURRING = { runs: 5, share: 0.02 };
/** A series that repeats a new reading this often, as rain does, is never taken to have stuck. */
const HABITUAL_REPEATS = 0.08;
/** A run is a stuck meter once chance would make one so long only this often in each step. */
const FALSE_ALARM_RATE = 1e-5;

/** For each slot, how many equal readings end there. */
function runLengthsOf(values: Float64Array): Int32Array {
  const lengths = new Int32Array(values.length);
  for (let slot = 0; slot < values.length; slot++)
    lengths[slot] = values[slot] === values[slot - 1] ? lengths[slot - 1] + 1 : 1;
  return lengths;
}

/** The shortest run that is too long for chance, taking run lengths to be geometric; Infinity if there is none. */
function stuckLength(values: Float64Array, runLengths: Int32Array, fitEnd: number): number {
  let newReadings = 0;
  let repeats = 0;
  for (let slot = 1; slot < fitEnd; slot++) {
    if (Number.isNaN(values[slot] + values[slot - 1])) continue;
    if (runLengths[slot - 1] === 1) newReadings++;
    if (runLengths[slot] === 2) repeats++;
  }
  if (repeats >= HABITUAL_REPEATS * newReadings) return Infinity;
  return Math.max(FLAT_RUN, 1 + Math.ceil(Math.log(FALSE_ALARM_RATE) / Math.log(repeats / newReadings)));
}

function restingValues(values: Float64Array, runLengths: Int32Array, fitEnd: number): Set<number> {
  const tallies = new Map<number, { runs: number; slots: number }>();
  for (let slot = 0; slot < fitEnd; slot++) {
    if (runLengths[slot] < FLAT_RUN) continue;
    const tally = tallies.get(values[slot]) ?? { runs: 0, slots: 0 };
    const isNewRun = runLengths[slot] === FLAT_RUN;
    if (isNewRun) tally.runs++;
    tally.slots += isNewRun ? FLAT_RUN : 1;
    tallies.set(values[slot], tally);
  }
  const resting = new Set<number>();
  for (const [value, { runs, slots }] of tallies) {
    const share = runs >= RECURRING.runs ? RECURRING.share : RESTING_SHARE;
    if (slots > share * fitEnd) resting.add(value);
  }
  return resting;
}

/** Puts NaN in place of a stuck meter's readings. What is usual for the series is learned from before `fitEnd`. */
export function withoutFlatLines(values: Float64Array, fitEnd: number): Float64Array {
  const runLengths = runLengthsOf(values);
  const stuck = stuckLength(values, runLengths, fitEnd);
  const resting = restingValues(values, runLengths, fitEnd);
  return values.map((value, slot) => (runLengths[slot] >= stuck && !resting.has(value) ? NaN : value));
}
