import { squashed } from '../../table/text';
import { spellingsOf, wordsFor } from '../../table/vocabulary';

/** The names under which the vocabulary lists its spellings. The catalogue translates each. */
const COMMON_NAMES = [
  'Cast iron',
  'Ductile iron',
  'PVC',
  'PVC-O',
  'PE',
  'HDPE',
  'Asbestos cement',
  'Steel',
  'Galvanised steel',
  'Copper',
  'Concrete',
  'Lead',
];
/** The vocabulary's name for the spellings that say that the material is not known. */
const UNKNOWN = 'unknown';

/** Abbreviations that mean different things in different places (F, ST, GS) are left for the user to assign. */
const NAMES = new Map(
  spellingsOf('materials').map(([spelling, name]) => [squashed(spelling), name === UNKNOWN ? '' : name]),
);

const BEFORE = wordsFor('pipeBeforeMaterial').map(squashed).join('|');
const AFTER = wordsFor('pipeAfterMaterial').map(squashed).join('|');
/** The word for "pipe" before or after a material's name. */
const WORD_FOR_PIPE = new RegExp(`^(${BEFORE})(?=.)|(?<=.)(${AFTER})$`, 'g');

/** Whether this is one of the common names that spellings are folded into. */
export function isKnownMaterial(name: string): boolean {
  return COMMON_NAMES.includes(name);
}

/**
 * Gives the function that turns a spelling into the material's common name. A spelling of "unknown" becomes empty, and
 * one that is not recognised stays as it is. `edits` are the user's own names, by spelling, and come first.
 */
export function materialNamer(edits: Record<string, string> = {}): (spelling: string) => string {
  const edited = new Map(Object.entries(edits).map(([spelling, name]) => [squashed(spelling), name.trim()]));
  return (spelling) => {
    const key = squashed(spelling);
    return edited.get(key) ?? NAMES.get(key.replace(WORD_FOR_PIPE, '')) ?? spelling;
  };
}
