import { DAY } from '../calendar';
import { groupRows, membersOf } from '../numeric/arrays';
import { BACTERIA, findIndicator, type QualityLog } from './log';
import { gradeCount, gradeOf, overallGrade, type Standard } from './standards';

export type Daily = 'worst' | 'mean';

export interface DailyValues {
  key: string;
  name: string;
  low: Float64Array;
  high: Float64Array;
  mean: Float64Array;
  /** The day's last reading, which for a sensor says most about tomorrow. */
  last: Float64Array;
}

/** A row for each site and day with any sample, by site and then by day. */
export interface Days {
  site: Int32Array;
  /** Days since 1970. */
  day: Int32Array;
  /** Site s has rows `starts[s]` up to `starts[s + 1]`. */
  starts: Int32Array;
  indicators: DailyValues[];
  /** From 1; 0 where an indicator is missing. */
  grade: Uint8Array;
  /** Bit i is set if the standard's i-th indicator gave the worst grade, or is missing. */
  decidedBy: Uint32Array;
  missing: Uint32Array;
  /** 1 where E. coli or coliforms were found, whatever the grade. */
  alarm: Uint8Array;
}

/**
 * Samples with every indicator, how many of them were short of the last grade, and how many lacked one. An incomplete
 * sample can fail but never pass, so counting it would bias the share.
 */
export interface Compliance {
  judged: number;
  complying: number;
  incomplete: number;
}

function groupByDay({ time, sites, indicators }: QualityLog) {
  const bySite = groupRows(sites.codes, sites.labels.length);
  const rowOf = new Int32Array(time.length);
  const site: number[] = [];
  const day: number[] = [];
  const starts = [0];
  sites.labels.forEach((_, code) => {
    for (const sample of membersOf(bySite, code)) {
      const today = Math.floor(time[sample] / DAY);
      if (site.at(-1) !== code || day.at(-1) !== today) {
        site.push(code);
        day.push(today);
      }
      rowOf[sample] = day.length - 1;
    }
    starts.push(day.length);
  });
  const daily = indicators.map(({ key, name, values }): DailyValues => {
    const low = new Float64Array(day.length).fill(NaN);
    const high = low.slice();
    const mean = low.slice();
    const last = low.slice();
    const counts = new Int32Array(day.length);
    for (let sample = 0; sample < values.length; sample++) {
      const value = values[sample];
      const row = rowOf[sample];
      if (Number.isNaN(value)) continue;
      counts[row]++;
      const isFirst = counts[row] === 1;
      if (isFirst || value < low[row]) low[row] = value;
      if (isFirst || value > high[row]) high[row] = value;
      mean[row] = isFirst ? value : mean[row] + (value - mean[row]) / counts[row];
      last[row] = value;
    }
    return { key, name, low, high, mean, last };
  });
  return {
    rowOf,
    bySite,
    site: new Int32Array(site),
    day: new Int32Array(day),
    starts: new Int32Array(starts),
    indicators: daily,
  };
}

/** Grades each site's days by its own standard. */
export function gradeDays(
  log: QualityLog,
  standards: Standard[],
  daily: Daily,
): { days: Days; compliance: Compliance[] } {
  const { rowOf, bySite, ...grouped } = groupByDay(log);
  const count = grouped.day.length;
  const days: Days = {
    ...grouped,
    grade: new Uint8Array(count),
    decidedBy: new Uint32Array(count),
    missing: new Uint32Array(count),
    alarm: new Uint8Array(count),
  };
  const bacteria = log.indicators.filter(({ key }) => BACTERIA.includes(key));
  const rulesOf = new Map(
    [...new Set(standards)].map((standard) => [
      standard,
      Object.entries(standard.indicators).map(([name, ranges]) => ({
        ranges,
        samples: findIndicator(log.indicators, name)?.values,
        means: findIndicator(days.indicators, name)?.mean,
        worst: new Uint8Array(count),
      })),
    ]),
  );
  const compliance = standards.map((standard, site) => {
    const grades = gradeCount(standard);
    const rules = rulesOf.get(standard) ?? [];
    const tally = { judged: 0, complying: 0, incomplete: 0 };
    for (const sample of membersOf(bySite, site)) {
      const row = rowOf[sample];
      const each = rules.map(({ ranges, samples, worst }) => {
        const grade = gradeOf(samples?.[sample] ?? NaN, ranges, grades);
        worst[row] = Math.max(worst[row], grade);
        return grade;
      });
      const positive = bacteria.some(({ values }) => values[sample] > 0);
      if (positive) days.alarm[row] = 1;
      const complete = !each.includes(0);
      tally[complete ? 'judged' : 'incomplete']++;
      if (complete && !positive && Math.max(...each) < grades) tally.complying++;
    }
    for (let row = days.starts[site]; row < days.starts[site + 1]; row++) {
      const each = rules.map(({ ranges, means, worst }) =>
        daily === 'worst' ? worst[row] : gradeOf(means?.[row] ?? NaN, ranges, grades),
      );
      const bits = (grade: number) => each.reduce((set, other, at) => set | (Number(other === grade) << at), 0);
      days.grade[row] = overallGrade(each, grades);
      days.decidedBy[row] = days.grade[row] > 1 ? bits(days.grade[row]) : 0;
      days.missing[row] = bits(0);
    }
    return tally;
  });
  return { days, compliance };
}
