import { expect, test } from 'vitest';
import { compareForecasters, compareTrials, scoresByQuarter } from './scores';
import { FORECASTER_NAMES } from './settings';

const offBy = (error) => new Float64Array(3).fill(10 + error);
const run = {
  time: Float64Array.of(Date.UTC(2024, 2, 31), Date.UTC(2024, 3, 1), Date.UTC(2024, 11, 31)),
  observed: Float64Array.of(10, NaN, 10),
  forecasts: {
    ...Object.fromEntries(FORECASTER_NAMES.map((name) => [name, offBy(1)])),
    persistence: offBy(4),
    seasonal: offBy(-2),
  },
};

test('a quarter with no observed value gets no scores', () => {
  expect(scoresByQuarter(run, 'blend', [2])).toMatchObject([
    { quarter: undefined, n: 2, within: [2] },
    { quarter: 1, n: 1 },
    { quarter: 4, n: 1 },
  ]);
});

test("skill is the share of a baseline's error that a model removes", () => {
  const skills = Object.fromEntries(compareForecasters(run).map(({ name, skill }) => [name, skill]));
  expect(skills.blend).toEqual({ persistence: 0.75, seasonal: 0.5 });
  expect(skills.persistence).toEqual({ persistence: 0, seasonal: -1 });
});

test('trials are compared with the best of them', () => {
  expect(compareTrials([{ error: 3 }, { error: 2 }])).toMatchObject([
    { isBest: false, relativeError: 1.5 },
    { isBest: true, relativeError: 1 },
  ]);
});
