// The words by which a cell's value is judged. The lists are model-labelled.
// biome-ignore lint/style/noRestrictedImports: the word lists are data, and belong to no layer
import vocabulary from '../../../../resources/vocabulary/draft-d.json' with { type: 'json' };
import { parseNumber } from '../../table/numbers';
import { squashed } from '../../table/text';

export type WordList = keyof typeof vocabulary.en;

/** One list's words, in every language. */
export function wordsOf(list: WordList): string[] {
  return Object.values(vocabulary).flatMap((lists): string[] => lists[list]);
}

const YES = new Set(wordsOf('yes').map(squashed));
const NO = new Set(wordsOf('no').map(squashed));

export const isYes = (label: string) => YES.has(squashed(label)) || parseNumber(label)?.point === 1;

export const isNo = (label: string) => NO.has(squashed(label)) || parseNumber(label)?.point === 0;
