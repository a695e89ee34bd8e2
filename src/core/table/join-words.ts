import draft from '../../../resources/vocabulary/draft-c.json';
import { squashed } from './text';

/** One model-labelled list's words in every language, squashed. */
export function joinWords(list: keyof typeof draft.en): string[] {
  return Object.values(draft).flatMap((language) => language[list].map(squashed));
}
