import { extent, gather, indicesWhere, sum } from '../numeric/arrays';
import { fitLine } from '../numeric/line-fit';
import { percent, short } from '../wording/numbers';
import { t } from '../wording/translate';
import type { SeriesForecast } from './forecast';
import type { ForecasterName } from './settings';

/** The paper's scores. An error is the forecast less the observed value. */
export interface ErrorScores {
  n: number;
  me: number;
  mae: number;
  rmse: number;
  under: number;
  over: number;
  /** How many errors were smaller than each tolerance. */
  within: number[];
  r: number;
}

type Run = Pick<SeriesForecast, 'time' | 'observed' | 'forecasts' | 'low' | 'high'>;

/** Over observed values only: all of them, or one quarter's, from 1. */
export function scoreRun(
  { time, observed, forecasts }: Run,
  model: ForecasterName,
  tolerances: number[] = [],
  quarter?: number,
): ErrorScores {
  const rows = indicesWhere(
    time.length,
    (at) =>
      !Number.isNaN(observed[at]) && (!quarter || Math.floor(new Date(time[at]).getUTCMonth() / 3) + 1 === quarter),
  );
  const [actual, forecast] = [gather(observed, rows), gather(forecasts[model], rows)];
  const errors = forecast.map((value, at) => value - actual[at]);
  const [least, most] = extent(errors);
  const n = rows.length;
  return {
    n,
    me: sum(errors) / n,
    mae: sum(errors.map(Math.abs)) / n,
    rmse: Math.sqrt(sum(errors.map((error) => error ** 2)) / n),
    under: Math.max(0, -least),
    over: Math.max(0, most),
    within: tolerances.map((tolerance) => errors.filter((error) => Math.abs(error) < tolerance).length),
    r: fitLine(actual, forecast).correlation,
  };
}

export function bandCoverage({ observed, low, high }: Run): number {
  return (
    observed.filter((value, at) => value >= low[at] && value <= high[at]).length /
    observed.filter((value) => !Number.isNaN(value)).length
  );
}

/** The share of a baseline's mean absolute error that the model removes. */
export function skill(run: Run, model: ForecasterName, baseline: ForecasterName): number {
  return 1 - scoreRun(run, model).mae / scoreRun(run, baseline).mae;
}

export function seriesVerdict(run: Run, model: ForecasterName): string {
  const [own, ...baselines] = ([model, 'persistence', 'seasonal'] as const).map((name) => scoreRun(run, name).mae);
  if (Number.isNaN(own)) return t`The test period has no observed values.`;
  return t`The mean error was ${short(own)}, against ${short(Math.min(...baselines))} for the better baseline. The 80% band held ${percent(bandCoverage(run))} of outcomes.`;
}
