import { afterEach, expect, test } from 'vitest';
import { z } from 'zod';
import { pack, unpack } from '../packed';
import { activateLocale, DEFAULT_LOCALE } from './locale';
import { counted, figure, listed, msg } from './message';
import { t, translate } from './translate';
import { distanceText } from './units';
import { rule, validate } from './validation';

afterEach(() => activateLocale(DEFAULT_LOCALE));

test('one stored message is worded in whichever locale is active when it is shown', () => {
  const values = [
    counted(1, 'pipe'),
    counted(1200, 'pipe'),
    figure(0.25, 'percent'),
    figure(Date.UTC(2024, 2, 1), 'date'),
  ];
  const stored = unpack(pack([...values, listed(['a', 'b', msg`Pipes`])]));
  expect(stored.map(translate)).toEqual(['1 pipe', '1,200 pipes', '25%', '2024-03-01', 'a, b and Pipes']);
  activateLocale({ language: 'vi', units: 'us' });
  expect(stored.map(translate)).toEqual(['1 ống', '1.200 ống', '25%', '01/03/2024', 'a, b và Ống']);
  expect(distanceText(4023.36)).toBe('2,5 mi');
});

test("a user's text stays text, even where it looks like a message or is one of ours", () => {
  activateLocale({ language: 'vi', units: 'metric' });
  const own = "{0, plural, one {x}} <b> it's '{'";
  expect(t`Pipe ${own}`).toBe(`Ống ${own}`);
  expect(translate('Pipes')).toBe('Pipes');
});

test.each([
  [z.object({ spans_m: z.array(z.number()) }), { spans_m: [Number.NaN] }, 'Spans (entry 1) must be a number.'],
  [z.object({ runs: z.array(z.int()).max(1) }), { runs: [1, 2] }, '"runs" can have at most 1 entry.'],
  [
    z.object({ pipe: z.object({ wall: z.number().positive() }) }),
    { pipe: { wall: 0 } },
    '"pipe.wall" must be above 0.',
  ],
  [z.object({ kind: z.string() }), {}, '"kind" is missing.'],
  [z.object({ base: z.enum(['fixed', 'free']) }), { base: 'x' }, '"base" must be one of "fixed", "free".'],
  [
    z.discriminatedUnion('kind', [z.object({ kind: z.literal('beam') })]),
    { kind: 'x' },
    '"kind" must be one of "beam".',
  ],
  [z.strictObject({}), { cots: 1 }, 'It has "cots", which Mainstay does not know.'],
  [z.number().refine(() => false, rule(msg`Give less.`)), 1, 'Give less.'],
])('a refusal by a schema is in our own words: %#', (schema, given, sentence) => {
  expect(translate(validate(schema, given, { spans_m: 'Spans' }).problem)).toBe(sentence);
});
