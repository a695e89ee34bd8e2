import { describe, expect, test } from 'vitest';
import { isoDay } from '../calendar';
import { Random } from '../numeric/random';
import { readSettled, TableReader } from '../table/reader';
import { rowsAsObjects } from '../table/table';
import { csv, fileOf, runner } from '../tables.fixture';
import { assessQuality } from './assess';
import { paperExperiment } from './experiment';
import { gradeTable } from './grade-table';
import { readQualityLog } from './log';
import { screenInputs } from './screening';
import { DEFAULT_QUALITY_SETTINGS } from './settings';
import { exceedanceRows, sampledYears, siteRowsByDay } from './site-history';
import { readStandard } from './standard-file';
import { PRESETS } from './standards';
import { siteStatuses } from './status';
import { scoresOf } from './verdict';

const WORKS = {
  name: 'works',
  indicators: { turbidity: [{ max: 0.8 }, { max: 1 }], chlorine: [{ min: 0.5 }, { min: 0.2 }] },
};
const SETTINGS = { ...DEFAULT_QUALITY_SETTINGS, standard: 'works', standards: [WORKS] };

const logOf = async (lines) => readSettled(new TableReader(await csv(lines.join('\n'))), readQualityLog);
const assess = async (lines, settings) => assessQuality(await logOf(lines), { ...SETTINGS, ...settings }, runner);
const graded = async (lines, settings) => rowsAsObjects(gradeTable(await assess(lines, settings)));
const dated = (header, ...cells) => [`date,${header}`, ...cells.map((row, day) => `${isoDay(19_000 + day)},${row}`)];
const grades = (rows) => rows.map(({ grade }) => grade);

describe('grading', () => {
  test('a value on a limit has the better grade, and the worst indicator decides', async () => {
    const rows = await graded(
      dated('turbidity,chlorine', '0.8,0.5', '0.81,0.5', '1,0.2', '1.01,0.5', '0.8,0.49', '0.9,0.19'),
    );
    expect(grades(rows)).toEqual([1, 2, 2, 3, 2, 3]);
    expect(rows.map((row) => row.decided_by)).toEqual([
      null,
      'Turbidity',
      'Turbidity and Chlorine',
      'Turbidity',
      'Chlorine',
      'Chlorine',
    ]);
  });

  test("the shipped rule agrees with the paper's example, and has a lower pH limit", async () => {
    const rows = await graded(dated('CODMn,浊度,pH', '1.20,3.0,7.8', '1.2,0.5,5.5'), { standard: 'three-grade' });
    expect(grades(rows)).toEqual([2, 3]);
  });

  test('a missing indicator gives no grade, unless the others give the worst', async () => {
    const rows = await graded(dated('turbidity,chlorine', '0.5,', '0.9,-999', '1.5,', '0.5,0.6'));
    expect(grades(rows)).toEqual([NaN, NaN, 3, 1]);
    expect(rows[0].missing).toBe('Chlorine');
  });

  test('a day takes its worst sample, or its mean, which rounding does not push over a limit', async () => {
    const log = ['date,turbidity,chlorine', '2022-03-01 08:00,0.7,0.6', '2022-03-01 20:00,0.9,0.6'];
    expect([grades(await graded(log)), grades(await graded(log, { daily: 'mean' }))]).toEqual([[2], [1]]);
  });

  test('bacteria raise an alarm over grade 1, until a later test is clear', async () => {
    const log = dated('turbidity,chlorine,E. coli', '0.5,0.6,<1', '0.5,0.6,present', '0.5,0.6,');
    const assessment = await assess(log);
    expect([...assessment.days.alarm]).toEqual([0, 1, 0]);
    expect(siteStatuses(assessment)[0]).toMatchObject({ grade: 1, alarmDay: 19_001 });
    expect(assessment.sites[0].compliance).toEqual({ judged: 3, complying: 2, incomplete: 0 });
    expect(siteStatuses(await assess([...log, '2022-02-01,0.5,0.6,absent']))[0].alarmDay).toBeUndefined();
  });

  test('a long log with units, bounds and words reads as the wide one', async () => {
    const long = await logOf([
      'Ngày,Chỉ tiêu,Kết quả,Đơn vị',
      '2022-01-08,Độ đục,<0.1,NTU',
      '2022-01-08,Clo dư,450,µg/L',
      '2022-01-08,Thời tiết,mưa to,',
    ]);
    const wide = await logOf(dated('chlorine,turbidity,weather', '0.45,0.05,heavy rain'));
    const values = ({ indicators }) => Object.fromEntries(indicators.map(({ key, values }) => [key, [...values]]));
    expect([values(long), values(wide)]).toEqual(
      new Array(2).fill({ turbidity: [0.05], chlorine: [0.45], weather: [3] }),
    );
  });

  test('each site is judged by its own standard', async () => {
    const raw = { name: 'raw', indicators: { turbidity: [{ max: 20 }] } };
    const log = ['date,site,turbidity,chlorine', '2022-03-01,Intake,12,', '2022-03-01,Tap,12,0.6'];
    expect(grades(await graded(log, { standards: [WORKS, raw], siteStandards: { intake: 'raw' } }))).toEqual([1, 3]);
  });

  test('presets are valid and name their source; a faulty standard is refused with its place', async () => {
    for (const preset of PRESETS)
      expect(await readStandard(fileOf('a.json', JSON.stringify(preset)))).toEqual({
        ...preset,
        source: expect.any(String),
      });
    await expect(readStandard(fileOf('a.json', '{"indicators": {"ph": [{"min": 9, "max": 6}]}}'))).rejects.toThrow(
      /"indicators\.ph" \(entry 1\): A minimum is above its maximum/,
    );
  });
});

describe('looking back', () => {
  const LOG = [
    'date,site,turbidity,chlorine,temperature,E. coli',
    '2020-06-01,Intake,2,0.6,30,0',
    '2021-12-31,Tap,1.5,0.6,25,0',
    '2023-01-01,Tap,0.9,0.6,19,0',
    '2023-01-02,Tap,0.5,0.7,15,3',
  ];

  test("a site's years, days and exceedances leave out the other sites'", async () => {
    const { days, sites } = await assess(LOG);
    const tap = sites.findIndex(({ name }) => name === 'Tap');
    const exceeded = Array.from(exceedanceRows(days, tap, WORKS), (row) => isoDay(days.day[row]));
    expect(exceeded).toEqual(['2023-01-02', '2021-12-31']);
    expect(sampledYears(days, tap)).toEqual([2021, 2023]);
    expect([...siteRowsByDay(days, tap).values()].map((row) => days.grade[row])).toEqual([3, 2, 1]);
  });

  test('screening fits each graded indicator to each candidate but bacteria', async () => {
    const { candidates, graded, fits } = screenInputs(await assess(LOG));
    expect(candidates.map(({ key }) => key)).toEqual(['turbidity', 'chlorine', 'temperature']);
    expect(graded.map(({ key }) => key)).toEqual(['turbidity', 'chlorine']);
    expect(fits[2][0]).toEqual({
      slope: expect.closeTo(0.1),
      intercept: expect.closeTo(-1),
      correlation: expect.closeTo(1),
      count: 4,
    });
  });
});

describe('predicting', () => {
  const DAYS = 900;
  /** Turbidity wanders slowly under much noise, so yesterday alone is a poor guide. */
  function simulated(change = (value) => value) {
    const random = new Random(3);
    let level = 0;
    const cells = Array.from({ length: DAYS }, (_, day) => {
      level = 0.97 * level + 0.05 * random.normal();
      return `${change(0.85 * Math.exp(level + 0.12 * random.normal()), day).toFixed(3)},${(0.7 + 0.03 * random.normal()).toFixed(2)}`;
    });
    return dated('turbidity,chlorine', ...cells);
  }

  test('the default beats both baselines, and fills the last 30% of days', async () => {
    const assessment = await assess(simulated());
    const [own, yesterday, commonest] = [undefined, 'yesterday', 'commonest'].map((name) =>
      scoresOf(assessment.groups[0].prediction, name),
    );
    expect(own.accuracy).toBeGreaterThan(Math.max(yesterday.accuracy, commonest.accuracy));
    expect(own.brier).toBeLessThan(Math.min(yesterday.brier, commonest.brier));
    const rows = rowsAsObjects(gradeTable(assessment));
    const first = rows.findIndex((row) => row.predicted_grade > 0);
    expect(first).toBe(0.7 * DAYS);
    const same = rows.filter((row, at) => at >= first && row.grade === rows[at - 1].grade).length;
    expect(yesterday.accuracy).toBeCloseTo(same / (DAYS - first), 9);
    for (const row of rows.slice(first))
      expect(row.probability_1 + row.probability_2 + row.probability_3).toBeCloseTo(1, 4);
  });

  test.each([
    [1, 630],
    [1, 777],
    [4, 700],
  ])('%i days ahead, no later day can change a prediction (from day %i)', async (lead, from) => {
    const [before, after] = await Promise.all(
      [simulated(), simulated((value, day) => (day >= from ? 40 * value : value))].map(async (log) =>
        (await graded(log, { lead })).map((row) => [row.predicted_grade, row.probability_1, row.probability_3]),
      ),
    );
    expect(after.slice(0, from + lead)).toEqual(before.slice(0, from + lead));
    expect(after[from + lead]).not.toEqual(before[from + lead]);
  });

  test("in the paper's experiment each network learns the rule from the same day", async () => {
    const { networks, trainingRows } = paperExperiment(await logOf(simulated()), SETTINGS);
    expect([networks.map(({ name }) => name), trainingRows]).toEqual([['elm', 'deep-elm', 'bp'], 630]);
    for (const { scores } of networks) expect(scores.accuracy).toBeGreaterThan(0.8);
  });
});
