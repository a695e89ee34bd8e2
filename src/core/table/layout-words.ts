// biome-ignore lint/style/noRestrictedImports: word lists are data, and no layer.
import vocabulary from '../../../resources/vocabulary/draft-b.json';

export type WordList = keyof typeof vocabulary.en;

/** A list's words in every language, English first. The lists are model-labelled. */
export function wordsOf(list: WordList): string[] {
  return Object.values(vocabulary).flatMap((lists) => lists[list]);
}
