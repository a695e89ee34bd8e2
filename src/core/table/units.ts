import type { LengthUnit } from '../lengths';
import { unaccented } from './text';
import { spellingsOf, wordsFor } from './vocabulary';

const SYMBOLS: Record<LengthUnit, string[]> = {
  mm: ['mm'],
  cm: ['cm'],
  m: ['m'],
  km: ['km'],
  in: ['in', '"', "''", '′′', '”'],
  ft: ['ft', "'", '′', '’'],
  mi: ['mi'],
};

const LENGTH_UNITS = new Map([
  ...Object.entries(SYMBOLS).flatMap(([unit, symbols]) => symbols.map((symbol) => [symbol, unit] as const)),
  ...spellingsOf('units'),
]) as Map<string, LengthUnit>;

/** A size and its unit in one word, such as "lengthft". */
const SIZE_AND_UNIT = new RegExp(`^(${wordsFor('sizeBeforeUnit').join('|')})(mm|in|ft|km|m)$`);

const OTHER_UNIT =
  /^(%|°?[cf]|ntu|fnu|bar|psi|kpa|hz|kg|years?|yrs?|ppm|[mμu]?g\/l|l\/s|m3(\/[hd])?|[μum]s\/cm|(mpn|cfu) ?\/ ?100 ?ml)$/;

export function parseLengthUnit(spelling: string): LengthUnit | undefined {
  return LENGTH_UNITS.get(spelling.replace(/\.$/, ''));
}

/** Whether lower-case text is a unit of any kind. */
export function isUnit(spelling: string): boolean {
  return parseLengthUnit(spelling) !== undefined || OTHER_UNIT.test(spelling);
}

/** Splits "Length (ft)", "length_ft" and "LengthFt" into the words of the name and the unit. */
export function splitHeader(header: string): { words: string[]; unit?: LengthUnit } {
  const spaced = unaccented(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  const bracketed = [...spaced.matchAll(/[([]([^)\]]*)[)\]]/g)].map((match) => match[1].trim());
  const words = spaced
    .replace(/[([][^)\]]*[)\]]/g, ' ')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  const inBrackets = bracketed.map(parseLengthUnit).find(Boolean);
  const unit = words.length > 1 ? parseLengthUnit(words[words.length - 1]) : undefined;
  // Above a row of units, "length_m" becomes "length_m (m)", and neither "m" is a word of its name.
  if (inBrackets && inBrackets !== unit) return { words, unit: inBrackets };
  if (unit) {
    // In "length in feet", the "in" goes with the unit.
    const unitWords = words.length > 2 && words.at(-2) === 'in' ? 2 : 1;
    return { words: words.slice(0, -unitWords), unit };
  }
  const joined = words.length === 1 ? SIZE_AND_UNIT.exec(words[0]) : null;
  return joined ? { words: [joined[1]], unit: parseLengthUnit(joined[2]) } : { words };
}
