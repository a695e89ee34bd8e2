import { expect, test } from 'vitest';
import { isoDate } from '../../calendar';
import { readingOf } from '../../import/reading';
import { caseFile, read, runner } from '../../tables.fixture';
import { forecastBreaks } from '../forecast';
import { forecastNotes } from '../ranking/notes';
import { DEFAULT_RISK_SETTINGS } from '../settings';
import { accountOf } from './row-account';

const caseText = (path) => String(caseFile(path).bytes).trim();
const PIPES = caseText('laid-after-last-break/pipes.csv');
const BREAKS = caseText('laid-after-last-break/breaks.csv');
const WITH_RETIRED = PIPES.replace(/\r?$/gm, ',').replace('installed,', 'installed,retired');

async function forecastOf(pipes, asOf = undefined, saved = undefined) {
  const { records } = await read(pipes, BREAKS);
  return forecastBreaks(records, { ...DEFAULT_RISK_SETTINGS, model: 'glm', asOf }, runner, saved);
}

test('laid-after-last-break ranks P61, which does not reach the fit', async () => {
  const forecast = await forecastOf(PIPES);
  const without = await forecastOf(PIPES.replace(/\sP61.*/, ''));
  expect(forecast.account).toEqual({ read: 61, ranked: 61, laidLater: 0, retired: 0 });
  expect([forecast.pipes.ids[60], isoDate(forecast.pipes.installed[60])]).toEqual(['P61', '2023-01-01']);
  expect(forecast.rate[60]).toBeGreaterThan(0);
  expect(forecast.model).toEqual(without.model);
  for (const [pipe, rate] of without.rate.entries()) expect(forecast.rate[pipe]).toBeCloseTo(rate, 3);
  expect((await forecastOf(PIPES, undefined, forecast.model)).rate).toEqual(forecast.rate);
});

test('a pipe relaid since the last break is ranked once, and a past date says what it leaves out', async () => {
  const pipes = `${WITH_RETIRED}\nP61,CI,150,100,1950,2023\nP62,CI,150,100,1950,2015`;
  const now = await forecastOf(pipes);
  expect(now.pipes.ids.filter((id) => id === 'P61')).toHaveLength(1);
  expect([now.account, now.pipes.ids.length]).toEqual([{ read: 63, ranked: 61, laidLater: 0, retired: 2 }, 61]);
  const past = await forecastOf(pipes, '2020-01-01');
  expect(past.pipes.ids).toHaveLength(61);
  expect(forecastNotes(past)[0]).toBe('63 pipes read: 61 ranked, 1 left out as laid later, and 1 as already retired.');
});

test('a stray year is quoted, and loses no pipe', async () => {
  const pipes = `${WITH_RETIRED}\na,CI,150,100,2142,\nb,CI,150,100,1066,\nc,CI,150,100,1960,1924\nd,CI,150,100,1960,1066`;
  const { findings } = await read(pipes, BREAKS);
  expect([/"2142"/, /"1066"/, /"1924"/].map((value) => findings('pipes', value))).toEqual([[63], [64, 66], [65]]);
  expect((await forecastOf(pipes)).account).toMatchObject({ read: 65, ranked: 65 });
  const kept = await read(pipes, BREAKS, { pipes: { answers: { 'stray-dates': 'keep' } } });
  expect(isoDate(kept.records.pipes.installed[61])).toBe('2142-01-01');
});

test('a stray break date is quoted and set aside, unless the user vouches for it', async () => {
  const breaks = `${BREAKS}\nP1,2042-03-01\nP1,1921-03-01`;
  const { findings, coverage } = await read(PIPES, breaks);
  expect([findings('breaks', /"2042-03-01", "1921-03-01"/), isoDate(coverage.end)]).toEqual([[92, 93], '2021-11-14']);
  const kept = await read(PIPES, breaks, { breaks: { answers: { 'stray-dates': 'keep' } } });
  expect(kept.records.breaks.time).toHaveLength(91);
});

test.each([
  [caseText('status-phrases/pipes.csv'), caseText('status-phrases/breaks.csv')],
  [caseText('second-export/pipes.csv'), caseText('second-export/breaks-again.csv')],
  [`${PIPES}\nP1,PVC,150,100,1950\nP1,PVC,150,30,1950`, `${BREAKS}\ngone,2015-01-05\nP1,`],
])('the rows that are used are the pipes and breaks of the records (%#)', async (pipes, breaks) => {
  const { records, sides } = await read(pipes, breaks);
  const used = [sides.pipes, sides.breaks].map(({ reader }) => accountOf(readingOf(reader)).used);
  expect(used).toEqual([records.pipes.ids.length, records.breaks.time.length]);
});
