import type { Trial } from '../learn/time-lagged';
import { extent, gather, indicesWhere, sum } from '../numeric/arrays';
import { fitLine } from '../numeric/line-fit';
import { percent, short } from '../wording/numbers';
import { t } from '../wording/translate';
import type { SeriesForecast } from './forecast';
import { FORECASTER_NAMES, type ForecasterName } from './settings';

/** The scores of Nguyễn Hướng Điền and others (2009). An error is the forecast less the observed value. */
export interface ErrorScores {
  n: number;
  me: number;
  mae: number;
  rmse: number;
  /** The sizes of the largest under-forecast and the largest over-forecast. */
  under: number;
  over: number;
  /** How many errors were smaller than each tolerance. */
  within: number[];
  r: number;
}

type Run = Pick<SeriesForecast, 'time' | 'observed' | 'forecasts' | 'low' | 'high'>;

const QUARTERS = [1, 2, 3, 4];

function quarterOf(time: number): number {
  return Math.floor(new Date(time).getUTCMonth() / 3) + 1;
}

/** Scores the forecasts that have an observed value: all of them, or those in one quarter of the year, from 1 to 4. */
export function scoreRun(
  { time, observed, forecasts }: Run,
  model: ForecasterName,
  tolerances: number[] = [],
  quarter?: number,
): ErrorScores {
  const rows = indicesWhere(
    time.length,
    (at) => !Number.isNaN(observed[at]) && (!quarter || quarterOf(time[at]) === quarter),
  );
  const actual = gather(observed, rows);
  const forecast = gather(forecasts[model], rows);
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

/** The scores overall, and then in each quarter of the year. A period with no observed value is left out. */
export function scoresByQuarter(
  run: Run,
  model: ForecasterName,
  tolerances: number[],
): (ErrorScores & { quarter?: number })[] {
  return [undefined, ...QUARTERS]
    .map((quarter) => ({ quarter, ...scoreRun(run, model, tolerances, quarter) }))
    .filter(({ n }) => n > 0);
}

/** Each model's errors, and its skill score on each baseline: the share of that mean absolute error that it removes. */
export function compareForecasters(run: Run) {
  const persistence = scoreRun(run, 'persistence').mae;
  const seasonal = scoreRun(run, 'seasonal').mae;
  return FORECASTER_NAMES.map((name) => {
    const { mae, rmse } = scoreRun(run, name);
    return { name, mae, rmse, skill: { persistence: 1 - mae / persistence, seasonal: 1 - mae / seasonal } };
  });
}

/** The time-lagged networks that were tried, each with its validation error as a multiple of the least. */
export function compareTrials(trials: Trial[]): (Trial & { isBest: boolean; relativeError: number })[] {
  const least = Math.min(...trials.map(({ error }) => error));
  return trials.map((trial) => ({ ...trial, isBest: trial.error === least, relativeError: trial.error / least }));
}

export function seriesVerdict(run: Run, model: ForecasterName): string {
  const own = scoreRun(run, model).mae;
  const baseline = Math.min(scoreRun(run, 'persistence').mae, scoreRun(run, 'seasonal').mae);
  if (Number.isNaN(own)) return t`The test period has no observed values.`;
  return t`The mean error was ${short(own)}, against ${short(baseline)} for the better baseline. The 80% band held ${percent(bandCoverage(run))} of outcomes.`;
}
