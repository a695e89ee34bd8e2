import { addYears } from '../../calendar';
import { descendingOrder, gather, indicesWhere, median, sum, tabulate } from '../../numeric/arrays';
import { TableReader } from '../../table/reader';
import { requireColumn } from '../../table/roles';
import type { Table } from '../../table/table';
import type { Message } from '../../wording/message';
import { counted, figure, msg } from '../../wording/message';
import type { Forecast } from '../forecast';
import { allBreakTimes, findCoverage } from '../records/coverage';
import { IdIndex } from '../records/id-join';
import { periodOf } from '../records/periods';
import { rowLabels } from '../records/read-pipes';
import { inService, type Pipes, type Records } from '../records/records';
import { scoreRanking } from './scoring';

/** What is needed of an earlier forecast to compare it with a later one. */
export interface PastForecast {
  asOf: number;
  horizon: number;
  ids: string[];
  rate: Float64Array;
}

export interface Comparison {
  earlierAsOf: number;
  /** Beside the later forecast's pipes; NaN for a pipe that the earlier did not have. */
  earlierRate: Float64Array;
  /** The pipes whose expected breaks rose and fell most. */
  rose: Int32Array;
  fell: Int32Array;
  added: number;
  gone: number;
  /** How the earlier forecast fared, in a sentence. */
  outcome: Message;
}

const LISTED = 50;

export function pastForecastOf({ asOf, horizon, pipes, rate }: Forecast): PastForecast {
  return { asOf, horizon, ids: pipes.ids, rate };
}

/** Reads back an exported ranking. */
export function readPastForecast(table: Table): PastForecast {
  const reader = new TableReader(table);
  const numbers = (name: string) => reader.numbers(requireColumn(table, name)).values;
  return {
    rate: numbers('breaks_per_100km_year'),
    ids: rowLabels(requireColumn(table, 'pipe_id'), table.rowCount),
    asOf: median(reader.dates(requireColumn(table, 'as_of')).times),
    horizon: median(numbers('horizon_years')),
  };
}

/** A pipe laid since under an old id is another pipe. */
function ratesFor(earlier: PastForecast, pipes: Pipes): Float64Array {
  const index = new IdIndex(earlier.ids);
  return tabulate(Float64Array, pipes.ids.length, (pipe) =>
    inService(pipes, pipe, earlier.asOf) ? (earlier.rate[index.find(pipes.ids[pipe])[0]] ?? NaN) : NaN,
  );
}

function outcomeOf(earlier: PastForecast, records: Records): Message {
  const coverage = findCoverage(allBreakTimes(records), { start: records.recordsFrom });
  const end = Math.min(coverage.end, addYears(earlier.asOf, earlier.horizon));
  const rates = ratesFor(earlier, records.pipes);
  const known = indicesWhere(rates.length, (pipe) => !Number.isNaN(rates[pipe]));
  const period = periodOf(records, coverage, earlier.asOf, end);
  const [rate, length, observed] = [
    gather(rates, known),
    gather(records.pipes.length, known),
    gather(period.counts, known),
  ];
  if (sum(observed) === 0)
    return msg`No breaks have been recorded on its pipes since ${figure(earlier.asOf, 'date')}, so the earlier forecast cannot be scored yet.`;
  const expected = rate.map((perYear, at) => (perYear * length[at] * period.exposure[known[at]]) / 100_000);
  const { top5 } = scoreRanking({ rate, expected }, length, observed).metrics;
  return msg`From ${figure(earlier.asOf, 'date')} to ${figure(end, 'date')} the earlier forecast expected ${counted(Math.round(sum(expected)), 'break')} on the pipes that are still listed, and ${figure(sum(observed))} happened. Its worst 5% of length had ${figure(top5, 'percent')} of them.`;
}

export function compareForecasts(earlier: PastForecast, later: Forecast, records: Records): Comparison {
  const earlierRate = ratesFor(earlier, later.pipes);
  const change = later.rate.map((rate, pipe) => (rate - earlierRate[pipe]) * later.pipes.length[pipe]);
  const order = descendingOrder(change);
  const shared = earlierRate.filter((rate) => !Number.isNaN(rate)).length;
  return {
    earlierAsOf: earlier.asOf,
    earlierRate,
    rose: order.filter((pipe) => change[pipe] > 0).slice(0, LISTED),
    fell: order
      .filter((pipe) => change[pipe] < 0)
      .reverse()
      .slice(0, LISTED),
    added: later.rate.length - shared,
    gone: earlier.ids.length - shared,
    outcome: outcomeOf(earlier, records),
  };
}
