// How well a header names a role.

import { squashed } from './text';
import { splitHeader } from './units';
import { type HeaderList, headersFor, plainSpellings, wordsFor } from './vocabulary';

export interface RoleNames {
  /** The vocabulary's lists of what the column may be called. */
  headers?: HeaderList[];
}

type NameList = 'best' | 'names' | 'fallback' | 'vague';

interface Name {
  words: string[];
  joined: string;
  /** Its words in alphabetical order, joined. */
  sorted: string;
  /** Its place in its own language's list. */
  rank: number;
}

interface Header {
  words: string[];
  /** Its letters and digits: all of them, without its unit, and without words such as "of". */
  forms: string[];
  /** Its words, other than those such as "of". */
  keyWords: string[];
  sorted: string;
  /** Its letters without the number that a GIS adds to tell two columns apart. */
  stem: string;
  mayBeCut: boolean;
  /** Its letters after a first word that only says what the table lists, as "Watermain" does. */
  afterSubject: string[];
  /** Every run of neighbouring words, joined up. */
  runs: Set<string>;
}

/** A Shapefile cuts its column names to this many bytes. */
const DBF_NAME_BYTES = 10;
// Shorter pieces of a word than these turn up in unrelated headers. Chosen by judgement.
const SHORTEST_ABBREVIATION = 4;
const SHORTEST_WITHIN = 3;
const SHORTEST_IN_COMPOUND = 7;
const CONNECTIVES = new Set(wordsFor('connectives'));
const NUMBER_WORDS = wordsFor('number');
const NUMBER_SHORTENED = wordsFor('numberShortened');
const SUBJECTS = wordsFor('subject').map(squashed);
const LATIN = /^[a-z\d]/;

/** Whether a Shapefile may have cut this header short. A cut within a letter of several bytes loses up to two more. */
function mayBeTruncated(header: string): boolean {
  if (header.length === DBF_NAME_BYTES) return true;
  const bytes = new TextEncoder().encode(header).length;
  return bytes > header.length && bytes <= DBF_NAME_BYTES && bytes >= DBF_NAME_BYTES - 2;
}

function runsOf(words: string[]): string[] {
  return words.flatMap((_, first) =>
    words.slice(first).map((_word, extra) => words.slice(first, first + extra + 1).join('')),
  );
}

function parseHeader(text: string): Header {
  const { words } = splitHeader(text);
  // A first word connects nothing: the "do" of "do dai" is Vietnamese, not Portuguese.
  const keyWords = words.filter((word, at) => at === 0 || at === words.length - 1 || !CONNECTIVES.has(word));
  const letters = squashed(text);
  const joined = keyWords.join('');
  const subjects = SUBJECTS.filter((subject) => joined.startsWith(subject));
  return {
    words,
    forms: [letters, words.join(''), joined],
    keyWords,
    sorted: keyWords.toSorted().join(''),
    stem: letters.replace(/(?<=\D{4})\d\d?$/, ''),
    mayBeCut: letters.length >= SHORTEST_WITHIN && mayBeTruncated(text),
    afterSubject: subjects.map((subject) => joined.slice(subject.length)),
    runs: new Set([...runsOf(words), ...runsOf(keyWords)]),
  };
}

/** As "Fecha de instalación" and "INSTALACION_FECHA" are "fecha instalacion". */
function isWhole({ forms, sorted }: Header, name: Name): boolean {
  return forms.includes(name.joined) || sorted === name.sorted;
}

/** As "INSTALLY_1", "INSTALLYEAR2" and "INSTAL_YEAR" are "install year". */
function isShortened({ stem, mayBeCut, keyWords }: Header, { joined, words }: Name): boolean {
  if (joined === stem || (mayBeCut && joined.startsWith(stem))) return true;
  const abbreviates = (word: string, at: number) =>
    word === words[at] || (word.length >= SHORTEST_ABBREVIATION && words[at].startsWith(word));
  return words.length > 1 && keyWords.length === words.length && keyWords.every(abbreviates);
}

/** As "Watermain Diameter" is "diameter". */
function followsSubject({ afterSubject }: Header, { joined }: Name): boolean {
  return afterSubject.includes(joined);
}

function isWithin({ runs, words }: Header, { joined }: Name): boolean {
  // Chinese has no spaces between its words, so such a name may match anywhere.
  if (!/^[a-z\d]+$/.test(joined)) return words.join('').includes(joined);
  return joined.length >= SHORTEST_WITHIN && runs.has(joined);
}

/** As "WATBREAKINCIDENTID" ends in "incident id". */
function endsCompound({ words }: Header, { joined }: Name): boolean {
  return joined.length >= SHORTEST_IN_COMPOUND && words.some((word) => word.endsWith(joined));
}

/** The least `nameScore` of a header that is one of a role's names, whole, and not a vague one. */
export const CLEAR_NAME_SCORE = 3;
/** A header that scores less than this has only a vague name, or a name that is one word among others. */
export const TELLING_NAME_SCORE = 2.5;
/** Each way of matching has a band of scores this wide, in which an earlier name of a list scores higher. */
const BAND = 0.25;

/** The ways in which a header can match, best first, with the score at which each one's band begins. */
const MATCHES: { list: NameList; test: (header: Header, name: Name) => boolean; from: number }[] = [
  { list: 'best', test: isWhole, from: 3.75 },
  { list: 'names', test: isWhole, from: 3.5 },
  { list: 'fallback', test: isWhole, from: 3.25 },
  { list: 'best', test: isShortened, from: 2.75 },
  { list: 'best', test: isWithin, from: 2.75 },
  { list: 'best', test: endsCompound, from: 2.75 },
  { list: 'names', test: isShortened, from: 2.5 },
  { list: 'names', test: followsSubject, from: 2.5 },
  { list: 'vague', test: isWhole, from: 2.25 },
  { list: 'fallback', test: isShortened, from: 2 },
  { list: 'names', test: isWithin, from: 1.5 },
  { list: 'fallback', test: isWithin, from: 1.25 },
];

/** A name's words and, if one of them is "number", the same with each way of shortening that. */
function withShortNumber(words: string[]): string[][] {
  const at = words.findIndex((word) => NUMBER_WORDS.includes(word));
  if (at < 0 || words.length === 1) return [words];
  return [words, ...NUMBER_SHORTENED.map((short) => words.with(at, short))];
}

function parseNames(list: string[]): Name[] {
  return list.flatMap((written, rank) =>
    plainSpellings(written)
      .flatMap((spelling) => withShortNumber(spelling.split(/[ _]/)))
      .map((words) => ({ words, joined: squashed(words.join('')), sorted: words.toSorted().join(''), rank })),
  );
}

function neverPattern(words: string[]): RegExp | undefined {
  const patterns = words
    .flatMap(plainSpellings)
    .map((word) => (LATIN.test(word) ? `\\b${word.replace('*', '\\w*')}\\b` : word));
  return patterns.length > 0 ? new RegExp(patterns.join('|')) : undefined;
}

type Lists = Record<NameList, Name[]> & { never?: RegExp };
const parsedLists = new WeakMap<RoleNames, Lists>();

function listsOf(role: RoleNames): Lists {
  const { headers = [] } = role;
  const namesIn = (list: NameList) => headersFor(headers, list).flatMap(parseNames);
  const lists = parsedLists.get(role) ?? {
    best: namesIn('best'),
    names: namesIn('names'),
    fallback: namesIn('fallback'),
    vague: namesIn('vague'),
    never: neverPattern(headersFor(headers, 'never').flat()),
  };
  parsedLists.set(role, lists);
  return lists;
}

function rulesOut(words: string[], role: RoleNames): boolean {
  return listsOf(role).never?.test(words.join(' ')) ?? false;
}

/** Whether a header has a word that bars it from the role, as "lining" bars "lining date" from the date laid. */
export function isRuledOut(header: string, role: RoleNames): boolean {
  return rulesOut(splitHeader(header).words, role);
}

/** Each header is tried against every role of every kind of table. */
const parsedHeaders = new Map<string, Header>();

/** How well a header names a role: 3 to 4 for a name, 2 to 3 for a shortened or vague one, 1 to 2 for one within it. */
export function nameScore(text: string, role: RoleNames): number {
  const header = parsedHeaders.get(text) ?? parseHeader(text);
  parsedHeaders.set(text, header);
  if (rulesOut(header.words, role)) return 0;
  const lists = listsOf(role);
  for (const { list, test, from } of MATCHES) {
    const name = lists[list].find((other) => test(header, other));
    if (name) return from + BAND / (1.01 + name.rank / 10);
  }
  return 0;
}

/** Whether two scores come from matches of one kind, so that only the order of a list parts them. */
export function scoreAlike(first: number, second: number): boolean {
  return Math.floor(first / BAND) === Math.floor(second / BAND);
}
