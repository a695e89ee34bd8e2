import { countBelow, quantiles, sum, sumBy, tabulate } from '../../numeric/arrays';
import { splitHeader } from '../../table/units';
import { anyWordOf } from '../../table/vocabulary';
import type { Message } from '../../wording/message';
import { msg } from '../../wording/message';
import { cohortCounts } from './cohort-counts';
import type { Coverage } from './coverage';
import { totalCounts, totalExposure, yearsBefore } from './periods';
import type { Extra, Records } from './records';

const namesOutcome = anyWordOf('outcomeHeader');
/**
 * The most Poisson log-likelihood that a physical property is believed to gain for each break, beyond material, age and
 * length. It was chosen by judgement: a soil that makes half the network break five times as often as the rest gains 0.24.
 */
const IMPLAUSIBLE_GAIN = 0.35;
/** A column of numbers or dates is cut at its quantiles into this many bins. Chosen by judgement. */
const BINS = 40;

/** Bin 0 is for missing values. */
function binsOf(extra: Extra): { bins: Int32Array; count: number } {
  if (extra.kind === 'category')
    return { bins: extra.values.codes.map((code) => code + 1), count: extra.values.labels.length + 1 };
  const edges = quantiles(
    extra.values,
    Array.from({ length: BINS }, (_, bin) => bin / BINS),
  );
  const { values } = extra;
  return {
    bins: tabulate(Int32Array, values.length, (pipe) =>
      Number.isNaN(values[pipe]) ? 0 : 1 + countBelow(edges, values[pipe]),
    ),
    count: BINS + 2,
  };
}

/** Chance alone gains a half for each bin. Twice that is taken off, as in Akaike's information criterion. */
const PENALTY_PER_BIN = 1;

/** The log-likelihood gained for each break by giving each of a column's bins a rate of its own. */
function gainOf(extra: Extra, observed: Float64Array, expected: Float64Array): number {
  const { bins, count } = binsOf(extra);
  const total = sum(observed);
  const scale = total / sum(expected);
  const expectedByBin = sumBy(bins, count, expected);
  const gains = sumBy(bins, count, observed).map((breaks, bin) =>
    breaks > 0 ? breaks * Math.log(breaks / (expectedByBin[bin] * scale)) - PENALTY_PER_BIN : 0,
  );
  return sum(gains) / total;
}

function signOfHindsight(extra: Extra, observed: Float64Array, expected: Float64Array): Message | undefined {
  if (gainOf(extra, observed, expected) > IMPLAUSIBLE_GAIN)
    return msg`it picks out the pipes that broke far better than any physical property does`;
  if (namesOutcome(splitHeader(extra.name).words.join(' '))) return msg`its name suggests so`;
  return undefined;
}

/** Warns of target leakage: chosen columns that were probably worked out from the breaks that they would predict. */
export function hindsightWarnings(records: Records, coverage: Coverage): Message[] {
  const { pipes } = records;
  if (pipes.extras.length === 0) return [];
  const years = yearsBefore(records, coverage, coverage.end);
  const observed = totalCounts(years, pipes.ids.length);
  const exposure = totalExposure(years, pipes.ids.length);
  const expected = cohortCounts(pipes, years).map((count, pipe) => count * exposure[pipe]);
  return pipes.extras.flatMap((extra) => {
    const sign = signOfHindsight(extra, observed, expected);
    if (!sign) return [];
    return msg`${extra.name} may have been worked out from the breaks themselves: ${sign}. If so, back-tests that use it are falsely good`;
  });
}
