import { addYears, isoDate, startOfYear, YEAR, yearOf } from '../../calendar';
import { InputError } from '../../errors';
import { descendingOrder, gather, indicesWhere, median, sum, sumBy } from '../../numeric/arrays';
import type { Runner } from '../../runner';
import { msg } from '../../wording/message';
import { type Forecast, forecastEach } from '../forecast';
import type { ModelName } from '../models/list';
import { MODEL_NAMES } from '../models/list';
import { allBreakTimes, type Coverage, findCoverage, isRecorded, recordedYears } from '../records/coverage';
import { periodOf } from '../records/periods';
import { inService, type Records } from '../records/records';
import type { RiskSettings } from '../settings';
import { type Interval, intervalOf, resampler } from './bootstrap';
import { BASELINE_LABELS, ENTRY_LABELS } from './inspection';
import { type Credits, type Curves, type Inspection, type Metrics, type Ranking, scoreRanking } from './scoring';

type EntryName = keyof typeof ENTRY_LABELS;

/** One forecast from the past, and what then happened. */
export interface Trial {
  asOf: number;
  pipes: number;
  km: number;
  observed: number;
  brokenPipes: number;
  /** Of all the breaks in the trial's years, the share on pipes since removed or relaid, which no score includes. */
  removedShare: number;
}

export interface Entry {
  name: EntryName;
  baseline: boolean;
  /** Means over the trials, as are `curves`. */
  metrics: Metrics;
  curves: Curves;
  intervals: Record<keyof Credits, Interval>;
  /** Baselines predict no totals. */
  trials: { metrics: Metrics; inspection: Inspection; predicted?: number }[];
}

export interface Evidence {
  horizon: number;
  /** The model that `calibration` and `lead` speak of. */
  model: ModelName;
  trials: Trial[];
  entries: Entry[];
  /** Breaks per 100 km a year, in tenths of the predicted total from the safest pipes to the worst. */
  calibration: { predicted: number; observed: number }[];
  /** Its area less that of the better baseline. */
  lead: { over: EntryName; interval: Interval };
  removedShare: number;
}

const MOST_TRIALS = 3;
const LEAST_TRAINING_YEARS = 2;

/** The latest back-to-back periods that start on 1 January and leave enough years before them to learn from. */
function defaultDates(coverage: Coverage, wanted: number): { dates: number[]; horizon: number } {
  for (let horizon = wanted; ; horizon = Math.max(1, Math.ceil(horizon) - 1)) {
    const dates: number[] = [];
    for (let year = yearOf(addYears(coverage.end, -horizon) + YEAR / 12); dates.length < MOST_TRIALS; ) {
      const date = startOfYear(year);
      if (recordedYears(coverage, -Infinity, date) < Math.max(LEAST_TRAINING_YEARS, horizon) - 0.25) break;
      const usable = recordedYears(coverage, date, addYears(date, horizon)) >= 0.6 * horizon;
      if (usable) dates.unshift(date);
      year -= usable ? Math.ceil(horizon) : 1;
    }
    if (dates.length > 0) return { dates, horizon };
    if (horizon <= 1)
      throw new InputError(
        msg`The break records run only from ${isoDate(coverage.start)} to ${isoDate(coverage.end)}. A back-test needs two years to learn from and one to test on.`,
      );
  }
}

function baselines({ pipes, breaks, asOf }: Forecast): Record<keyof typeof BASELINE_LABELS, Ranking> {
  const typical = median(pipes.installed) || 0;
  const age = pipes.installed.map((time) => asOf - (Number.isNaN(time) ? typical : time));
  const past = sumBy(breaks.pipe, pipes.ids.length);
  return {
    oldest: { rate: age, expected: age.map((time, pipe) => time * pipes.length[pipe]) },
    'most-breaks': { rate: past.map((count, pipe) => count / pipes.length[pipe]), expected: past },
  };
}

function meanOf<Key extends string, Value extends number | Float64Array>(
  items: Record<Key, Value>[],
): Record<Key, Value> {
  const mean = (pick: (item: Record<Key, Value>) => number) => sum(items.map(pick)) / items.length;
  const entries = (Object.entries(items[0]) as [Key, Value][]).map(([key, first]) => [
    key,
    typeof first === 'number'
      ? mean((item) => item[key] as number)
      : (first as Float64Array).map((_, at) => mean((item) => (item[key] as Float64Array)[at])),
  ]);
  return Object.fromEntries(entries);
}

/** Forecasts from past dates with only what was known then, and scores every model and baseline on what followed. */
export async function backtest(
  records: Records,
  settings: RiskSettings,
  runner: Runner,
  givenDates: number[] = [],
): Promise<Evidence> {
  const coverage = findCoverage(allBreakTimes(records), { start: records.recordsFrom });
  const { dates, horizon } =
    givenDates.length > 0 ? { dates: givenDates, horizon: settings.horizon } : defaultDates(coverage, settings.horizon);
  const tenths = Array.from({ length: 10 }, () => ({ predicted: 0, observed: 0, exposure: 0 }));
  const runs = [];
  for (const [at, asOf] of dates.entries()) {
    const end = addYears(asOf, horizon);
    const period = periodOf(records, coverage, asOf, end);
    const serving = indicesWhere(records.pipes.ids.length, (pipe) => inService(records.pipes, pipe, asOf));
    const [observed, exposure] = [gather(period.counts, serving), gather(period.exposure, serving)];
    const broken = indicesWhere(serving.length, (pipe) => observed[pipe] > 0);
    if (broken.length === 0 && givenDates.length === 0) continue;
    if (broken.length === 0)
      throw new InputError(
        msg`No breaks are recorded from ${isoDate(asOf)} to ${isoDate(end)}, so a forecast from that date cannot be tested. Use an earlier one.`,
      );
    const stage = msg`Back-test ${at + 1} of ${dates.length}, from ${isoDate(asOf)}`;
    runner.report({ stage, fraction: at / dates.length });
    const staged: Runner = { map: (task, inputs) => runner.map(task, inputs, stage), report: () => {} };
    const forecasts = await forecastEach(records, MODEL_NAMES, { ...settings, asOf: isoDate(asOf), horizon }, staged);
    const { length } = forecasts[0].pipes;
    // Only time on record and in service could have produced a recorded break.
    const testable = ({ expected }: Forecast) => expected.map((count, pipe) => (count * exposure[pipe]) / horizon);
    const chosen = forecasts[MODEL_NAMES.indexOf(settings.model)];
    const predicted = testable(chosen);
    let [passed, whole] = [0, sum(predicted)];
    for (const pipe of descendingOrder(chosen.rate)) {
      const tenth = tenths[9 - Math.min(9, Math.floor((10 * passed) / whole))];
      passed += predicted[pipe];
      tenth.predicted += predicted[pipe];
      tenth.observed += observed[pipe];
      tenth.exposure += (length[pipe] * exposure[pipe]) / 100_000;
    }
    const during = (times: Float64Array) =>
      times.filter((time) => time >= asOf && time < end && isRecorded(coverage, time)).length;
    const [removed, all] = [during(records.removedBreaks), during(allBreakTimes(records))];
    runs.push({
      trial: {
        asOf,
        pipes: serving.length,
        km: sum(length) / 1000,
        observed: sum(observed),
        brokenPipes: broken.length,
        removedShare: removed / all,
      },
      removed,
      all,
      keys: gather(serving, broken),
      counts: Float64Array.from(broken, (pipe) => observed[pipe]),
      scored: [...forecasts, ...Object.values(baselines(chosen))].map((ranking) =>
        scoreRanking(ranking, length, observed),
      ),
      predicted: forecasts.map((forecast) => sum(testable(forecast))),
    });
  }
  if (runs.length === 0)
    throw new InputError(msg`No breaks on these pipes are recorded in the years that a back-test would use.`);

  const tests = runs;
  const resample = resampler(tests, settings.seed);
  const draws = (entry: number, metric: keyof Credits) =>
    resample(
      tests.map(({ scored }) => scored[entry].credits),
      metric,
    );
  const entries = Object.keys(ENTRY_LABELS).map(
    (name, at): Entry => ({
      name: name as EntryName,
      baseline: name in BASELINE_LABELS,
      metrics: meanOf(tests.map(({ scored }) => scored[at].metrics)),
      curves: meanOf(tests.map(({ scored }) => scored[at].curves)),
      intervals: {
        auc: intervalOf(draws(at, 'auc')),
        top5: intervalOf(draws(at, 'top5')),
        area: intervalOf(draws(at, 'area')),
      },
      trials: tests.map(({ scored, predicted }) => ({
        metrics: scored[at].metrics,
        inspection: scored[at].inspection,
        predicted: predicted[at],
      })),
    }),
  );
  const rival = entries
    .filter(({ baseline }) => baseline)
    .reduce((best, entry) => (entry.metrics.area > best.metrics.area ? entry : best));
  const rivalDraws = draws(entries.indexOf(rival), 'area');
  return {
    horizon,
    model: settings.model,
    trials: tests.map(({ trial }) => trial),
    entries,
    calibration: tenths
      .filter(({ exposure }) => exposure > 0)
      .map(({ predicted, observed, exposure }) => ({ predicted: predicted / exposure, observed: observed / exposure })),
    lead: {
      over: rival.name,
      interval: intervalOf(
        draws(MODEL_NAMES.indexOf(settings.model), 'area').map((area, draw) => area - rivalDraws[draw]),
      ),
    },
    removedShare: sum(tests.map(({ removed }) => removed)) / sum(tests.map(({ all }) => all)),
  };
}
