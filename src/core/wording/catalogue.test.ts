import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import vietnamese from '../../../resources/languages/vi.json';
import { allText, messages, unmarked, wordedOnLoad } from './messages.fixture';

/** The values that ICU will fill in, which an apostrophe before a brace would hide. */
const valuesIn = (pattern) =>
  new IntlMessageFormat(pattern, 'en', undefined, { ignoreTag: true })
    .getAst()
    .filter(({ type }) => type !== 0)
    .map(({ value }) => value)
    .sort()
    .join();
const valuesWritten = (id) =>
  Array.from(id.matchAll(/\{(\d+)/g), ([, at]) => at)
    .sort()
    .join();

test('every message has its Vietnamese', () => {
  expect(messages.size).toBeGreaterThan(1000);
  expect([...messages].filter((id) => !Object.hasOwn(vietnamese, id))).toEqual([]);
});

test('every message is valid ICU, with the same values in both languages', () => {
  const differs = (id) => [id, vietnamese[id] ?? id].some((pattern) => valuesIn(pattern) !== valuesWritten(id));
  expect([...messages].filter(differs)).toEqual([]);
});

test('no words on a screen are left unmarked', () => expect(unmarked).toEqual([]));

test('nothing is worded as its module loads, before the locale is known', () => expect(wordedOnLoad).toEqual([]));

test('the catalogue holds nothing that the code has dropped', () => {
  const isName = (id) => [`'${id}'`, `"${id}"`, ` ${id}:`].some((written) => allText.includes(written));
  expect(Object.keys(vietnamese).filter((id) => !messages.has(id) && !(/^[A-Z]/.test(id) && isName(id)))).toEqual([]);
});
