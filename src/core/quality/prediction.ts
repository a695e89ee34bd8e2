import { type ClassScores, likeliest, oneHot, scoreClasses } from '../learn/classes';
import type { Columns } from '../learn/examples';
import { extent, gather, indices, indicesWhere, joined } from '../numeric/arrays';
import type { Runner } from '../runner';
import { msg } from '../wording/message';
import { casesFor, classifierInputs, regressionFor } from './cases';
import { channelOf } from './channels';
import { blend, choose, holdShare } from './choice';
import type { Days } from './days';
import { BACTERIA, findIndicator } from './log';
import { PREDICTOR_NAMES, type PredictorName } from './model-names';
import type { Predictions } from './predictors';
import { type Fold, predictGrades } from './predictors';
import { OUTLOOK_DAYS, type QualitySettings } from './settings';
import { gradeCount, type Standard } from './standards';

export interface Prediction {
  /** The first day of the test period. */
  testFrom: number;
  lead: number;
  chosen: PredictorName;
  models: { name: PredictorName; validationBrier: number; test: ClassScores }[];
  /** For alerts at a chance of 0%, 1% and so on of the last grade: the shares of such days, and of the others, that get one. */
  alerts: { hits: number[]; falseAlarms: number[]; badDays: number };
  /** The chosen model's predictions for rows of the test period, with grades from 1. */
  tested: { rows: Int32Array; grade: Int32Array; probabilities: Columns };
  /** For each of the sites in turn, each of the days after `outlookFrom`. */
  outlookFrom: number;
  outlook: Columns;
}

const TRAINING_SHARE = 0.7;
const LEAST_GRADED = 20;
const MOST_OTHERS = 4;
/** In use, the models are fitted afresh each day. A short log gains much from that, so its test refits them too. */
const [MOST_REFITS, REFIT_ROWS] = [8, 2000];

function alertRates(chances: Float32Array, bad: (at: number) => boolean): Prediction['alerts'] {
  const rates = (wanted: boolean) => {
    const among = chances.filter((_, at) => bad(at) === wanted);
    return Array.from(
      { length: 101 },
      (_, threshold) => among.filter((chance) => chance >= threshold / 100).length / among.length,
    );
  };
  return { hits: rates(true), falseAlarms: rates(false), badDays: chances.filter((_, at) => bad(at)).length };
}

/**
 * Predicts the grades of sites that share a standard, from earlier days only. The last 30% of days are the test
 * period, and the last 30% of the days before it choose the model. Gives nothing if too few days have a grade.
 */
export async function predictSites(
  days: Days,
  sites: number[],
  standard: Standard,
  { daily, lead, seed }: QualitySettings,
  runner: Runner,
): Promise<Prediction | undefined> {
  const grades = gradeCount(standard);
  const member = new Set(sites);
  const rows = indices(days.day.length)
    .filter((row) => member.has(days.site[row]))
    .sort((a, b) => days.day[a] - days.day[b] || a - b);
  const calendar = [...new Set(gather(days.day, rows))];
  const [validFrom, testFrom] = [TRAINING_SHARE ** 2, TRAINING_SHARE].map(
    (share) => calendar[Math.floor(share * calendar.length)],
  );
  const early = rows.filter((row) => days.day[row] < validFrom);
  const rules = Object.entries(standard.indicators).map(([name, ranges]) => ({
    ranges,
    indicator: findIndicator(days.indicators, name),
  }));
  const measured = (values?: Float64Array) => (values ? early.filter((row) => !Number.isNaN(values[row])).length : 0);
  if (
    early.filter((row) => days.grade[row] > 0).length < LEAST_GRADED ||
    rules.some(({ indicator }) => measured(indicator?.mean) < LEAST_GRADED)
  )
    return undefined;

  // A day's worst sample is its highest against an upper limit, and its lowest against a lower one.
  const judged = rules.flatMap(({ ranges, indicator }) => {
    const sides = (['high', 'low'] as const).filter((side) =>
      ranges.some((range) => range[side === 'high' ? 'max' : 'min'] !== undefined),
    );
    const single =
      daily === 'mean' ||
      sides.length < 2 ||
      early.every((row) => !(indicator && indicator.low[row] < indicator.high[row]));
    return (single ? [daily === 'mean' ? ('mean' as const) : (sides[0] ?? 'high')] : sides).flatMap((figure) => {
      if (!indicator) return [];
      const channel = channelOf(days, sites, indicator, figure, early);
      const limits = Array.from({ length: grades - 1 }, (_, grade): [number, number] => {
        const { min, max } = ranges[Math.min(grade, ranges.length - 1)];
        return [
          min === undefined || (!single && figure === 'high') ? -Infinity : channel.toScale(min),
          max === undefined || (!single && figure === 'low') ? Infinity : channel.toScale(max),
        ];
      });
      return { channel, limits };
    });
  });
  const channels = judged.map(({ channel }) => channel);
  const others = days.indicators
    .filter(
      (indicator) =>
        !BACTERIA.includes(indicator.key) &&
        !rules.some((rule) => rule.indicator === indicator) &&
        measured(indicator.mean) > early.length / 2,
    )
    .sort((a, b) => Number(b.key !== b.name) - Number(a.key !== a.name) || (a.key < b.key ? -1 : 1))
    .slice(0, MOST_OTHERS)
    .map((indicator) => channelOf(days, sites, indicator, 'mean', early));

  // One model serves every lead, so each third day is also learned at another.
  const outlookFrom = extent(calendar)[1];
  const wanted = Array.from(rows).flatMap((row) => {
    const one = { site: days.site[row], day: days.day[row], lead, row };
    const turn = Math.abs(one.day / 3) % (OUTLOOK_DAYS - 1);
    return Number.isInteger(turn) ? [one, { ...one, lead: 1 + ((lead + turn) % OUTLOOK_DAYS) }] : one;
  });
  const future = sites.flatMap((site) =>
    Array.from({ length: OUTLOOK_DAYS }, (_, ahead) => ({
      site,
      day: outlookFrom + ahead + 1,
      lead: ahead + 1,
      row: -1,
    })),
  );
  const cases = casesFor(days, [...wanted, ...future]);
  const latestGrade = new Int32Array(days.grade.length);
  for (let row = 0; row < latestGrade.length; row++)
    latestGrade[row] = days.grade[row] || (days.site[row - 1] === days.site[row] ? latestGrade[row - 1] : 0);
  const [actual, last] = [
    cases.row.map((row) => (days.grade[row] ?? 0) - 1),
    cases.known.map((row) => (latestGrade[row] ?? 0) - 1),
  ];
  const shared = {
    grades,
    regressions: judged.map(({ channel, limits }) => ({
      ...regressionFor(channel, [...channels.filter((other) => other !== channel), ...others], cases),
      limits,
    })),
    inputs: classifierInputs(channels, others, oneHot(last, grades), cases),
    actual,
    last,
    seed,
  };
  const between = (from: number, to: number) =>
    indicesWhere(wanted.length, (at) => wanted[at].lead === lead && cases.day[at] >= from && cases.day[at] < to);
  // A prediction made `lead` days ahead cannot have learned from the days in between.
  const fold = (from: number, predicted: Int32Array): Fold => ({
    ...shared,
    predicted,
    learned: indicesWhere(wanted.length, (at) => cases.day[at] <= from - lead),
  });
  const refits = Math.min(MOST_REFITS, Math.ceil(REFIT_ROWS / early.length));
  const starts = [
    ...new Set(
      Array.from(
        { length: refits },
        (_, part) => calendar[Math.floor((TRAINING_SHARE + ((1 - TRAINING_SHARE) * part) / refits) * calendar.length)],
      ),
    ),
  ];
  const folds = [
    fold(
      Infinity,
      indices(future.length).map((at) => wanted.length + at),
    ),
    ...starts.map((from, part) => fold(from, between(from, starts[part + 1] ?? Infinity))),
    fold(
      validFrom,
      between(validFrom, testFrom - lead + 1).filter((at) => actual[at] >= 0),
    ),
  ];
  const fitted = await runner.map(predictGrades, folds, msg`Predicting grades`);
  const checked = folds[folds.length - 1].predicted;
  const hold = holdShare(fitted[folds.length - 1].rule, gather(last, checked), gather(actual, checked));
  const [outlook, ...parts] = fitted.map((each, at): Predictions => {
    const { predicted } = folds[at];
    // The older a grade, the less likely it is to hold.
    const shares = Float32Array.from(
      predicted,
      (one) => hold * Math.min(1, lead / (cases.day[one] - days.day[cases.known[one]])),
    );
    return { ...each, blend: blend(each.rule, gather(last, predicted), shares) };
  });
  const { chosen, briers } = choose(parts.pop() as Predictions, gather(actual, checked));
  const test = Object.fromEntries(
    PREDICTOR_NAMES.map((name) => [
      name,
      parts[0][name].map((_, grade) => joined(parts.map((part) => part[name][grade]))),
    ]),
  ) as Predictions;

  const asked = between(testFrom, Infinity);
  const calls = (name: PredictorName) =>
    likeliest(test[name]).map((grade, at) => (name === 'yesterday' && last[asked[at]] >= 0 ? last[asked[at]] : grade));
  const scored = indicesWhere(asked.length, (at) => actual[asked[at]] >= 0);
  const truth = gather(gather(actual, asked), scored);
  const onScored = (columns: Columns) => columns.map((column) => gather(column, scored));
  return {
    testFrom,
    lead,
    chosen,
    models: PREDICTOR_NAMES.map((name, at) => ({
      name,
      validationBrier: briers[at],
      test: scoreClasses(onScored(test[name]), truth, gather(calls(name), scored)),
    })),
    alerts: alertRates(onScored(test[chosen])[grades - 1], (at) => truth[at] === grades - 1),
    tested: {
      rows: gather(cases.row, asked),
      grade: calls(chosen).map((grade) => grade + 1),
      probabilities: test[chosen],
    },
    outlookFrom,
    outlook: outlook[chosen],
  };
}
