import { expect, test } from 'vitest';
import {
  addableIndicators,
  hasReversedRange,
  withBound,
  withGradeCount,
  withIndicator,
  withoutIndicator,
  withoutStandard,
  withSiteStandard,
} from './standard-edits';

const limits = { turbidity: [{ max: 1 }, { max: 2 }], ph: [{ min: 6 }] };
const choosing = (name) => ({
  standards: [{ name, indicators: limits }],
  standard: name,
  siteStandards: { Tap: name, Intake: 'eu' },
});

test('removing a standard removes every choice of it', () => {
  expect(withoutStandard(choosing('mine'), 'mine')).toStrictEqual({
    standards: [],
    standard: undefined,
    siteStandards: { Intake: 'eu' },
  });
});

test('removing a standard that replaced a preset leaves the preset chosen', () => {
  expect(withoutStandard(choosing('who'), 'who')).toEqual({ ...choosing('who'), standards: [] });
});

test('a site takes a standard of its own, and returns to the usual one', () => {
  expect(withSiteStandard({ Tap: 'eu' }, 'Intake', 'who')).toEqual({ Tap: 'eu', Intake: 'who' });
  expect(withSiteStandard({ Tap: 'eu' }, 'Tap', '')).toEqual({});
});

test('an indicator with too few ranges repeats its last when it is edited', () => {
  expect(withBound(limits, 'ph', 1, 'max', 9).ph).toEqual([{ min: 6 }, { min: 6, max: 9 }]);
  expect(withGradeCount(limits, 4).turbidity).toEqual([{ max: 1 }, { max: 2 }, { max: 2 }]);
  expect(withGradeCount(limits, 2).turbidity).toEqual([{ max: 1 }]);
});

test('indicators are added with open ranges, and removed', () => {
  expect(addableIndicators(limits, ['ecoli', 'Iron', 'ph'])).toEqual(['chlorine', 'cod_mn', 'temperature', 'Iron']);
  expect(withIndicator(limits, 'Iron').Iron).toEqual([{}, {}]);
  expect(withIndicator({}, 'Iron').Iron).toEqual([{}]);
  expect(withoutIndicator(limits, 'ph')).toEqual({ turbidity: limits.turbidity });
});

test('a minimum above its maximum is noticed', () => {
  expect(hasReversedRange(limits)).toBe(false);
  expect(hasReversedRange(withBound(limits, 'ph', 0, 'max', 5))).toBe(true);
});
