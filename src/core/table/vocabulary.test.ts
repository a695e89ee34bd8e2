import { expect, test } from 'vitest';
import en from '../../../resources/vocabulary/en.json';
import { squashed } from './text';
import { spellingsOf } from './vocabulary';

const languages = import.meta.glob('../../../resources/vocabulary/??.json', { eager: true, import: 'default' });

test.each(Object.entries(languages))('%s has only lists that English names', (_path, language) => {
  for (const [section, lists] of Object.entries(language))
    expect(Object.keys(en[section])).toEqual(expect.arrayContaining(Object.keys(lists)));
});

test.each(['materials', 'units'])('no spelling among the %s has two meanings', (section) => {
  const pairs = spellingsOf(section).map(([spelling, meaning]) => [squashed(spelling), meaning]);
  const meanings = new Map(pairs);
  expect(pairs.filter(([spelling, meaning]) => meanings.get(spelling) !== meaning)).toEqual([]);
});
