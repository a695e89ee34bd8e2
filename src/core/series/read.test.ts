import { expect, test } from 'vitest';
import { DAY, isoDate, isoTime } from '../calendar';
import { median } from '../numeric/arrays';
import { TableReader } from '../table/reader';
import { caseFile, open } from '../tables.fixture';
import { translate } from '../wording/translate';
import { guessSeriesKind, readSeries, requireSeriesColumn, seriesKeyColumns } from './read';

const START = Date.UTC(2024, 2, 1);
const HOUR = DAY / 24;

async function read(content, mapping = {}, name = 'log.txt') {
  const table = await open(name, content);
  const reader = new TableReader(table, mapping);
  const series = readSeries(reader);
  const said = reader.findings.map(({ text }) => translate(text)).join('\n');
  return { table, reader, series, said, names: series.map((one) => one.name) };
}

const readCase = (path, mapping) => read(caseFile(path).bytes, mapping, caseFile(path).name);
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const wobble = (at) => 10 + ((at * 7) % 5);
const day = (at) => isoDate(START + at * DAY);
const typical = ({ values }) => median(values.filter((value) => !Number.isNaN(value)));

test('a running total gives its rise, unless the user says otherwise', async () => {
  const { series, reader } = await readCase('cumulative-meter/s.csv');
  expect([series[0].name, series[0].values[0], series[0].values[1]]).toEqual(['Totaliser (m3)', NaN, 31.5]);
  expect(series[0].values.slice(1, 25).reduce((sum, value) => sum + value) / 1200).toBeCloseTo(1, 1);
  expect(reader.findings[0].alternatives).toMatchObject({ topic: 'running-total', choices: [{ answer: 'no' }] });
  const kept = await readCase('cumulative-meter/s.csv', { answers: { 'running-total': 'no' } });
  expect(kept.series[0].values[0]).toBe(100033);
  expect(kept.reader.findings[0].alternatives.choices[0].answer).toBe('yes');
});

test('a roll-over keeps its rise; a gap, a drop-out and a reset have none', async () => {
  let total = 99_900;
  const log = lines(200, (at) => {
    total = at === 150 ? 0 : (total + wobble(at)) % 100_000;
    return `${isoTime(START + at * HOUR)},${{ 50: '', 100: 0 }[at] ?? total}`;
  });
  const { series } = await read(`time,Register\n${log}`);
  const expected = (at) => ([0, 50, 51, 100, 101, 150].includes(at) ? NaN : wobble(at));
  expect([...series[0].values]).toEqual(Array.from({ length: 200 }, (_, at) => expected(at)));
});

test('a long table may have several keys', async () => {
  const { series, names, table } = await readCase('long-series-averaged/s.csv');
  expect(names).toEqual(['North Flow value', 'North Pressure value', 'South Flow value', 'South Pressure value']);
  expect(series.map((one) => Math.round(typical(one) / 4))).toEqual([25, 1, 25, 1]);
  expect(seriesKeyColumns(table, {}).map(({ name }) => name)).toEqual(['date', 'station', 'datatype']);
  expect((await readCase('long-series-averaged/one-station.csv')).names).toEqual([
    'TAVG value',
    'TMAX value',
    'TMIN value',
  ]);
});

test('keys are found by their content, whatever they are called', async () => {
  const log = lines(120, (at) => `${day(at >> 2)},${'AB'[at % 2]},${'QP'[(at >> 1) % 2]},${wobble(at)}.5`);
  expect((await read(`d,u,v,w\n${log}`)).names).toEqual(['A P w', 'A Q w', 'B P w', 'B Q w']);
});

test.each(['Hora', 'Klokkeslett'])('a column of hh:mm headed %s is the time', async (header) => {
  const text = new TextDecoder().decode(caseFile('time-column-as-meter/es.csv').bytes);
  const { names, series } = await read(text.replace('Hora', header));
  expect([names, series[0].time[1] - series[0].time[0]]).toEqual([['Caudal'], HOUR]);
});

test('TOA5', async () => {
  const { names, table, series } = await readCase('logger-header/log.dat');
  expect([names, series[0].values.length, series[0].values[1]]).toEqual([['Flow_Avg (L/s)'], 720, 31.5]);
  expect(requireSeriesColumn(table, 'Flow_Avg').name).toBe('Flow_Avg (L/s)');
});

test('USGS RDB', async () => {
  const comments = lines(60, (at) => `# "Note ${at}, with a comma; and an open quote`);
  const rows = lines(20, (at) => `USGS\t01646500\t${day(at)}\t${wobble(at)}\tP`);
  const header = 'agency_cd\tsite_no\tdatetime\t69928_00060\t69928_00060_cd\n5s\t15s\t20d\t14n\t10s';
  const { names, table } = await read(`${comments}\n#\n${header}\n${rows}`, {}, 'flow.rdb');
  expect([names, table.rowCount, table.lines[0]]).toEqual([['69928_00060'], 20, 64]);
});

test.each(['# ', ''])('KNMI, with "%s" before its legend', async (mark) => {
  const legend = lines(50, (at) => `${mark}X${at} = Etmaalgemiddelde (in 0.1 graden); daily mean`);
  const rows = lines(24, (at) => `  260,20240301,${at + 1},  ${wobble(at)}0,   ${wobble(at + 1)}`);
  const { names, series } = await read(`${legend}\n\n# STN,YYYYMMDD,   HH,   DD,    T\n\n${rows}`);
  expect([names, series[0].time[0]]).toEqual([['DD', 'T'], START + HOUR]);
});

test('DWD', async () => {
  const rows = lines(14, (at) => `   3987;20240301${10 + at};    3;  ${wobble(at)}.3;  ${wobble(at)}.0;eor`);
  const { names, series, table } = await read(`STATIONS_ID;MESS_DATUM;QN_9;TT_TU;RF_TU;eor\n${rows}`);
  expect([names, series[0].time[0], guessSeriesKind(table)]).toEqual([
    ['TT_TU', 'RF_TU'],
    START + 10 * HOUR,
    'weather',
  ]);
});

test('the Met Office', async () => {
  const { names, series } = await read(`Somewhere
Location 507800E 176700N, Lat 51.479 Lon -0.449, 25m amsl
Estimated data is marked with a * after the value.
   yyyy  mm   tmax    rain
              degC      mm
   2023  11    8.9    85.0
   2023  12    7.9*    ---
   2024   1   14.2    14.0  Provisional`);
  expect([names, [...series[0].values]]).toEqual([
    ['tmax (degC)', 'rain (mm)'],
    [8.9, 7.9, 14.2],
  ]);
  expect(isoDate(series[0].time[2])).toBe('2024-01-01');
});

test('Environment Canada, with a legend longer than its data', async () => {
  const legend = lines(45, (at) => `"L${at}","Meaning"`);
  const header = 'Date/Time,Year,Month,Day,Data Quality,Max Temp (°C),Max Temp Flag,Total Rain (mm),Total Rain Flag';
  const rows = lines(9, (at) => `${day(at)},2024,03,0${at + 1},,${wobble(at)},${at % 2 ? 'E' : ''},${wobble(at)},`);
  const { names, table } = await read(`"Station Name","X"\n"Latitude","43.67"\n${legend}\n\n${header}\n${rows}`);
  expect([names, guessSeriesKind(table)]).toEqual([['Max Temp (°C)', 'Total Rain (mm)'], 'weather']);
});

test('a small table about the station, above the readings, is no header', async () => {
  const rows = lines(20, (at) => `${day(at)},${wobble(at)}`);
  const { names } = await read(`latitude,longitude,elevation\n52.5,13.4,38.0\n\ntime,rain (mm)\n${rows}`);
  expect(names).toEqual(['rain (mm)']);
});

test('constants, coordinates, elevations and counters are no series, unless they are named', async () => {
  const station = (at) => (at % 2 ? 'A,40.1,-70.2,12' : 'B,41.3,-71.4,80');
  const rows = lines(40, (at) => `${station(at)},${day(at >> 1)},${at},12,${wobble(at)}`);
  const { names, said, table } = await read(`STATION,LATITUDE,LONGITUDE,ELEVATION,DATE,n,Battery,PRCP\n${rows}`);
  expect(names).toEqual(['A PRCP', 'B PRCP']);
  for (const name of ['LATITUDE', 'ELEVATION', 'n counts', 'Battery']) expect(said).toContain(name);
  expect(readSeries(new TableReader(table), [requireSeriesColumn(table, 'Battery')])).toHaveLength(2);
});

test("a reservoir's elevation is a series", async () => {
  const rows = lines(20, (at) => `${day(at)},${wobble(at)},${wobble(at)}`);
  expect((await read(`date,Elevation,North\n${rows}`)).names).toEqual(['Elevation', 'North']);
});
