import { countBelow, quantiles, sum, sumBy, tabulate } from '../../numeric/arrays';
import { anyWord } from '../../table/text';
import { splitHeader } from '../../table/units';
import type { Message } from '../../wording/message';
import { msg } from '../../wording/message';
import { roughCounts } from '../features/sampling';
import type { Coverage } from './coverage';
import { totalsOver, yearsBefore } from './periods';
import type { Extra, Records } from './records';

const namesOutcome =
  anyWord(`condition, score, risk, rank, priority, grade, likelihood, lof, pof, remaining life, rul, break, breaks, burst,
  bursts, failure, failures, leak, leaks, repair, repairs, so lan be, su co, rui ro, 评分, 风险, 爆管, 维修`);
/**
 * Log-likelihood gained for each break, beyond material, age and length. A soil that makes half the network break
 * five times as often as the rest gains 0.24.
 */
const IMPLAUSIBLE_GAIN = 0.35;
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

/** Warns of chosen columns that were probably worked out from the breaks that they would be used to predict. */
export function hindsightWarnings(records: Records, coverage: Coverage): Message[] {
  const { pipes } = records;
  if (pipes.extras.length === 0) return [];
  const years = yearsBefore(records, coverage, coverage.end);
  const [counts, exposure] = (['counts', 'exposure'] as const).map((what) =>
    totalsOver(
      years.map((year) => year[what]),
      pipes.ids.length,
    ),
  );
  const rough = roughCounts(pipes, years).map((count, pipe) => count * exposure[pipe]);
  const total = sum(counts);
  const scale = total / sum(rough);
  return pipes.extras.flatMap((extra) => {
    const { bins, count } = binsOf(extra);
    const [seen, expected] = [counts, rough].map((values) => sumBy(bins, count, values));
    // Each bin gains a half by chance alone.
    const gain =
      sum(seen.map((breaks, bin) => (breaks > 0 ? breaks * Math.log(breaks / (expected[bin] * scale)) - 1 : 0))) /
      total;
    const sign =
      gain > IMPLAUSIBLE_GAIN
        ? msg`it picks out the pipes that broke far better than any physical property does`
        : namesOutcome(splitHeader(extra.name).words.join(' ')) && msg`its name suggests so`;
    return sign
      ? [
          msg`${extra.name} may have been worked out from the breaks themselves: ${sign}. If so, back-tests that use it are falsely good`,
        ]
      : [];
  });
}
