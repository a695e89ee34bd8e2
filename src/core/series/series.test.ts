import { expect, test } from 'vitest';
import { DAY, isoDate } from '../calendar';
import { tabulate } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { TableReader } from '../table/reader';
import { csv, runner } from '../tables.fixture';
import { translate } from '../wording/translate';
import { dmaOf } from './bursts';
import { clockOf, onClock, resampled, timeOf } from './clock';
import { forecastSeries } from './forecast';
import { nightFlow } from './night-flow';
import { readSeries } from './read';
import { bandCoverage, scoreRun } from './scores';
import { DEFAULT_SERIES_SETTINGS, parseHolidays } from './settings';

const HOUR = DAY / 24;
const START = Date.UTC(2021, 0, 4);
const NOISE = 0.5;

function seriesOf(length, step, at, name = 'flow') {
  return {
    name,
    time: tabulate(Float64Array, length, (slot) => START + slot * step),
    values: tabulate(Float64Array, length, at),
  };
}

const demand = (slot, off = Math.floor(slot / 24) % 7 >= 5) =>
  10 + 4 * Math.sin((2 * Math.PI * (slot - (off ? 9 : 6))) / 24);

function hourly(days, change = (value) => value) {
  const random = new Random(4);
  return seriesOf(24 * days, HOUR, (slot) => change(demand(slot) + NOISE * random.normal(), slot));
}

async function forecast(series, request, settings = {}, known = []) {
  const { runs, ...rest } = await forecastSeries(
    [{ series, steps: 1, ...request }],
    known,
    { ...DEFAULT_SERIES_SETTINGS, ...settings },
    runner,
  );
  return { ...runs[0], ...rest };
}

test('one step ahead on an autoregression, every model nears the best possible, and the band covers 80%', async () => {
  const random = new Random(5);
  let level = 0;
  const series = seriesOf(3000, DAY, (day) => {
    level = 0.7 * level + random.normal();
    return 15 + 6 * Math.cos((2 * Math.PI * day) / 365.25) + level;
  });
  const run = await forecast(series, { from: START + 2000 * DAY, rollUntil: Infinity });
  for (const model of ['blend', 'tlnn', 'ridge', 'boosting']) expect(scoreRun(run, model).rmse).toBeLessThan(1.06);
  expect(Math.abs(bandCoverage(run) - 0.8)).toBeLessThan(0.05);
});

test('gaps, spikes and a stuck meter barely move a week-ahead forecast, and are not scored', async () => {
  const dirty = hourly(140, (value, slot) =>
    slot % 97 === 0 ? NaN : slot % 401 === 5 ? 900 : slot % 1000 > 940 ? 0 : value,
  );
  const run = await forecast(dirty, { from: START + 112 * DAY, steps: 168, rollUntil: Infinity });
  const errors = run.forecasts.blend.map((value, at) => Math.abs(value - demand(112 * 24 + at)));
  expect(errors.reduce((total, error) => total + error) / errors.length).toBeLessThan(0.6 * NOISE);
  expect(run.observed[2990 - 112 * 24]).toBeNaN();
});

test('a pump at rest is not a stuck meter', async () => {
  const pump = hourly(30, (value, slot) => (slot % 24 >= 6 && slot % 24 < 18 ? 40 + value : 0));
  const { forecasts, stuck } = await forecast(pump, { from: START + 30 * DAY, steps: 24 });
  expect([stuck, forecasts.blend[2] < 1, forecasts.blend[12] > 45]).toEqual([0, true, true]);
});

test('after a long gap, the forecast starts from the new level', async () => {
  const random = new Random(8);
  const series = seriesOf(655, DAY, (day) => (day < 400 ? 100 : day < 650 ? NaN : 140) + 2 * random.normal());
  const { forecasts } = await forecast(series, { from: START + 655 * DAY, steps: 14 });
  expect(Math.max(...forecasts.blend.map((value) => Math.abs(value - 140)))).toBeLessThan(5);
});

test.each([
  ['Month,use', 'Jan-16,1', 'Apr-16,2'],
  ['Quarter,use', '2016-Q1,1', '2016-Q2,2'],
  ['Year,Month,use', '2016,1,1', '2016,April,2'],
])('periods under %s are dates', async (...lines) => {
  const all = readSeries(new TableReader(await csv(lines.join('\n'))));
  expect(all.map(({ name, time }) => [name, ...Array.from(time, isoDate)])).toEqual([
    ['use', '2016-01-01', '2016-04-01'],
  ]);
});

test('meters that share their times are kept apart, whatever their column is called', async () => {
  const rows = Array.from(
    { length: 40 },
    (_, at) => `${isoDate(START + (at >> 1) * DAY)},${4711 + (at % 2)},${at % 2 ? 500 + at : 10 + at}`,
  );
  expect(
    readSeries(new TableReader(await csv(['Date,Loc,Flow', ...rows].join('\n')))).map(({ name, values }) => [
      name,
      values[0],
    ]),
  ).toEqual([
    ['4711 Flow', 10],
    ['4712 Flow', 501],
  ]);
});

test('later rows cannot change a forecast', async () => {
  const [from, changed] = [60 * 24, 63 * 24 + 5];
  const [plain, wild] = [hourly(70), hourly(70, (value, slot) => (slot >= changed ? 50 - value : value))];
  const cut = { ...plain, time: plain.time.slice(0, changed), values: plain.values.slice(0, changed) };
  const ahead = await Promise.all(
    [wild, cut].map((series) => forecast(series, { from: START + changed * HOUR, steps: 48 })),
  );
  expect([ahead[0].forecasts, ahead[0].low]).toEqual([ahead[1].forecasts, ahead[1].low]);
  const [a, b] = await Promise.all(
    [plain, wild].map((series) => forecast(series, { from: START + from * HOUR, rollUntil: Infinity })),
  );
  const same = changed - from + 1;
  for (const pick of [(run) => run.forecasts.blend, (run) => run.high]) {
    expect(pick(a).slice(0, same)).toEqual(pick(b).slice(0, same));
    expect(pick(a)[same]).not.toBe(pick(b)[same]);
  }
});

test('a known input is used where it covers the forecast, and else named', async () => {
  const random = new Random(6);
  const heat = seriesOf(900, DAY, () => 20 + 4 * random.normal(), 'heat');
  const series = seriesOf(900, DAY, (day) => 50 + heat.values[day] + 0.3 * random.normal());
  const request = { from: START + 800 * DAY, steps: 30, rollUntil: Infinity };
  expect(scoreRun(await forecast(series, request, {}, [heat]), 'blend').mae).toBeLessThan(1);
  const short = await forecast(series, request, {}, [
    { ...heat, time: heat.time.slice(0, 800), values: heat.values.slice(0, 800) },
  ]);
  expect([short.inputs, short.notes.map(translate)]).toEqual([[], [expect.stringMatching(/"heat".*unused/)]]);
});

test('holidays are learned from the past, and a listed one is forecast as a Sunday', async () => {
  const series = hourly(100, (value, slot) =>
    Math.floor(slot / 24) === 44 ? value - demand(slot) + demand(slot, true) : value,
  );
  const request = { from: START + 100 * DAY, steps: 24 };
  expect((await forecast(series, request)).learnedHolidays).toEqual(['02-17']);
  const { forecasts } = await forecast(series, request, {
    holidays: parseHolidays('date,name\n02-17,Tet\n2021-04-14,Fair'),
  });
  expect(Math.max(...forecasts.blend.map((value, hour) => Math.abs(value - demand(hour, true))))).toBeLessThan(1.2);
  expect(() => parseHolidays('14/04/2021')).toThrow(/"14\/04\/2021" is not a holiday/);
});

test.each([
  ['constant', () => 7, 7],
  ['short', (day) => day % 2, 0],
])('a %s series still gets its forecast', async (_, at, expected) => {
  const { forecasts, low, high } = await forecast(seriesOf(20, DAY, at), { from: START + 20 * DAY, steps: 40 });
  expect([...forecasts.blend, ...low, ...high].every(Number.isFinite)).toBe(true);
  expect(Math.abs(forecasts.blend[0] - expected)).toBeLessThan(0.6);
});

test('clocks: month ends, a drifting logger, irregular samples, and a slower input', () => {
  const monthly = clockOf(Float64Array.from([1, 2, 3, 4], (month) => Date.UTC(2020, month, 0)));
  expect([1, 5].map((slot) => isoDate(timeOf(monthly, slot)))).toEqual(['2020-02-29', '2020-06-30']);
  const random = new Random(7);
  const drifting = seriesOf(200, HOUR, (slot) => slot);
  drifting.time = drifting.time.map((time) => time + 1000 * Math.round(random.between(-90, 90)));
  expect(onClock(drifting, clockOf(drifting.time), 200)).toEqual(drifting.values);
  expect(clockOf(tabulate(Float64Array, 200, (at) => START + (at + random.next()) * DAY)).step).toBe(DAY);
  expect([
    ...resampled(
      seriesOf(3, DAY, (day) => day),
      clockOf(drifting.time),
      74,
    ).slice(22, 26),
  ]).toEqual([0, 0, 1, 1]);
});

test('a long table gives a series for each meter, and a repeated hour is averaged', async () => {
  const rows = ['01:00,A,1', '01:00,B,5', '02:00,A,2', '02:00,A,4', '03:00,A,-9999'].map((row) => `2021-10-31 ${row}`);
  const [a, b] = readSeries(new TableReader(await csv(['time,meter,flow', ...rows].join('\n'))));
  expect([a.name, b.name, [...onClock(a, clockOf(a.time), 3)]]).toEqual(['A flow', 'B flow', [1, 3, NaN]]);
});

test('serial numbers under the header "time" are dates', async () => {
  const [{ time }] = readSeries(new TableReader(await csv('time,flow\n45418.125,1\n45418.25,2')));
  expect([...time]).toEqual([Date.UTC(2024, 4, 6, 3), Date.UTC(2024, 4, 6, 6)]);
});

test('a sustained rise in night flow is flagged from its first night, and a single bad night is not', () => {
  const flows = (extra) => hourly(120, (value, slot) => value + extra(Math.floor(slot / 24)));
  const rises = ({ time, values }) => nightFlow(values, clockOf(time)).rises;
  expect(rises(flows((day) => (day === 100 ? 3 : 0)))).toEqual([]);
  expect(rises(flows((day) => (day >= 110 ? 3 : 0)))).toEqual([
    { from: START + 110 * DAY, nights: 10, extra: expect.closeTo(3, 0), ongoing: true },
  ]);
  expect(['dma1 inflow (L/s)', 'DMA 10', 'Works'].map((name) => dmaOf(name, ['DMA 01', 'DMA 10']))).toEqual([
    'DMA 01',
    'DMA 10',
    undefined,
  ]);
});

test("the paper's scores match a worked example", () => {
  const run = {
    time: Float64Array.of(0, 0, 0, 100 * DAY),
    observed: Float64Array.of(1, 2, NaN, 6),
    forecasts: { blend: Float64Array.of(2, 2, 9, 3) },
  };
  expect(scoreRun(run, 'blend', [2, 0.05])).toEqual({
    n: 3,
    me: -2 / 3,
    mae: 4 / 3,
    rmse: Math.sqrt(10 / 3),
    under: 3,
    over: 1,
    within: [2, 1],
    r: expect.closeTo(0.98198, 4),
  });
  expect(scoreRun(run, 'blend', [], 2)).toMatchObject({ n: 1, me: -3 });
});
