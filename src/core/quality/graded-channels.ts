import { type Channel, channelOf, type DailyStatistic } from './channels';
import type { Daily, DailyValues, Days } from './days';
import { BACTERIA, findIndicator } from './log';
import { gradeCount, type Range, rangeAt, type Standard } from './standards';

/** A channel that the standard limits, with its range for each grade but the last, on the channel's own scale. */
export interface GradedChannel {
  channel: Channel;
  limits: [low: number, high: number][];
}

/** The fewest training days with a grade, and with each graded indicator, to learn from. Chosen by judgement. */
const LEAST_TRAINING_DAYS = 20;
/** Chosen by judgement, so that a log of many indicators does not swamp a short history with inputs. */
const MOST_COVARIATES = 4;

/** A day's worst sample is its highest against an upper limit, and its lowest against a lower one. */
function statisticsFor(indicator: DailyValues, ranges: Range[], daily: Daily, rows: Int32Array): DailyStatistic[] {
  if (daily === 'mean') return ['mean'];
  if (ranges.every(({ min }) => min === undefined)) return ['high'];
  if (ranges.every(({ max }) => max === undefined)) return ['low'];
  // With one sample a day, the highest and the lowest are the same, and one channel serves both limits.
  const variesWithinDays = rows.some((row) => indicator.low[row] < indicator.high[row]);
  return variesWithinDays ? ['high', 'low'] : ['high'];
}

/** Indicators with a role come first, and the order does not depend on that of the file's columns. */
function byRoleThenKey(a: DailyValues, b: DailyValues): number {
  const hasRole = ({ key, name }: DailyValues) => Number(key !== name);
  return hasRole(b) - hasRole(a) || (a.key < b.key ? -1 : 1);
}

/**
 * The channels that decide these sites' grades, and those of other indicators that may help to predict them. Gives
 * nothing if the training rows are too few.
 */
export function channelsFor(
  days: Days,
  sites: number[],
  standard: Standard,
  daily: Daily,
  trainingRows: Int32Array,
): { graded: GradedChannel[]; covariates: Channel[] } | undefined {
  const daysMeasured = ({ mean }: DailyValues) => trainingRows.filter((row) => !Number.isNaN(mean[row])).length;
  if (trainingRows.filter((row) => days.grade[row] > 0).length < LEAST_TRAINING_DAYS) return undefined;
  const rules: { indicator: DailyValues; ranges: Range[] }[] = [];
  for (const [name, ranges] of Object.entries(standard.indicators)) {
    const indicator = findIndicator(days.indicators, name);
    if (!indicator || daysMeasured(indicator) < LEAST_TRAINING_DAYS) return undefined;
    rules.push({ indicator, ranges });
  }

  const graded = rules.flatMap(({ indicator, ranges }) => {
    const statistics = statisticsFor(indicator, ranges, daily, trainingRows);
    return statistics.map((statistic): GradedChannel => {
      const channel = channelOf(days, sites, indicator, statistic, trainingRows);
      const takesMin = statistics.length === 1 || statistic === 'low';
      const takesMax = statistics.length === 1 || statistic === 'high';
      const limits = Array.from({ length: gradeCount(standard) - 1 }, (_, level): [number, number] => {
        const { min, max } = rangeAt(ranges, level);
        const low = takesMin && min !== undefined ? channel.toScale(min) : -Infinity;
        const high = takesMax && max !== undefined ? channel.toScale(max) : Infinity;
        return [low, high];
      });
      return { channel, limits };
    });
  });
  const covariates = days.indicators
    .filter((indicator) => !BACTERIA.includes(indicator.key) && !rules.some((rule) => rule.indicator === indicator))
    .filter((indicator) => daysMeasured(indicator) > trainingRows.length / 2)
    .sort(byRoleThenKey)
    .slice(0, MOST_COVARIATES)
    .map((indicator) => channelOf(days, sites, indicator, 'mean', trainingRows));
  return { graded, covariates };
}
