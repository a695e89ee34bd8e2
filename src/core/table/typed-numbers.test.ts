import { afterEach, expect, test } from 'vitest';
import { caseFile, open } from '../tables.fixture';
import { activateLocale, DEFAULT_LOCALE, parseLocale } from '../wording/locale';
import { inFull } from '../wording/numbers';
import { isNumber, parseNumber, valueUnder } from './numbers';
import { columnType } from './profile';
import { TableReader } from './reader';
import { requireColumn } from './roles';
import { readTypedList, readTypedNumber } from './typed-numbers';

afterEach(() => activateLocale(DEFAULT_LOCALE));

test.each([
  ['en', '4,200', 4200],
  ['en', '4.200', 4.2],
  ['en', '25.000.000.000', 25e9],
  ['vi', '4.200', 4200],
  ['vi', '4,200', 4.2],
  ['vi', '25.000.000.000 VND', 25e9],
  ['vi', '0.125', 0.125],
])('in %s, %s is %d, and is shown so that it reads back', (language, text, value) => {
  activateLocale(parseLocale(language));
  expect(readTypedNumber(text)).toEqual({ value });
  expect(readTypedNumber(inFull(value))).toEqual({ value });
});

test.each(['', 'many', '4,2,0', '25m', '<5', '0', '101', '2.5'])('"%s" is no whole number from 1 to 100', (text) => {
  expect(readTypedNumber(text, { min: 1, max: 100, whole: true }).problem).toBeDefined();
});

test('a list is read whole or not at all', () => {
  expect(readTypedList('12.5, 1,000;3')).toEqual({ value: [12.5, 1000, 3] });
  expect(readTypedList('12 x').problem).toBeDefined();
});

test.each(['₫1,500', '1,500 ₫', '1,500đ', '1,500 VNĐ', 'VND 1,500', 'US$1,500', '1,500 €', '1,500元'])(
  'the currency in %s is no bar',
  (text) => expect(valueUnder(parseNumber(text), 'point')).toBe(1500),
);

test('a currency keeps the sign, and is no number by itself', () => {
  for (const text of ['-$5', '$-5', '($5)', '-5 đ']) expect(valueUnder(parseNumber(text), 'point')).toBe(-5);
  for (const text of ['VND', '$', '5 đường']) expect(isNumber(parseNumber(text))).toBe(false);
});

test('money in đồng is a column of numbers', async () => {
  const { name, bytes } = caseFile('money-in-dong/works.csv');
  const reader = new TableReader(await open(name, bytes));
  const cost = requireColumn(reader.table, 'cost');
  expect(columnType(cost)).toBe('number');
  expect(reader.numbers(cost).values[0]).toBe(66_826_790);
  expect(reader.questions).toEqual([]);
});
