import { IntlMessageFormat } from 'intl-messageformat';
import vietnamese from '../../../resources/languages/vi.json' with { type: 'json' };
import { dateText } from './dates';
import { activeLocale, type Locale } from './locale';
import { idOf, type Value } from './message';
import { fixed, percent, rounded, short } from './numbers';

type Language = Locale['language'];

const CATALOGUES: Record<Language, Map<string, string>> = { en: new Map(), vi: new Map(Object.entries(vietnamese)) };
const FIGURE_FORMATS = { fixed, rounded, short, percent, date: dateText };
/** Our English is British, which puts no comma before "and". */
const LIST_LOCALES: Record<Language, string> = { en: 'en-GB', vi: 'vi' };

const compiled: Record<Language, Map<string, IntlMessageFormat>> = { en: new Map(), vi: new Map() };

/** Fills in a message in the active language. A value that is an object, such as an element, is passed through. */
export function formatMessage<Part>(id: string, values: (string | number | Part)[]): string | Part | (string | Part)[] {
  const { language } = activeLocale();
  const pattern = CATALOGUES[language].get(id) ?? id;
  if (values.length === 0) return pattern;
  let format = compiled[language].get(id);
  if (!format) {
    format = new IntlMessageFormat(pattern, language, undefined, { ignoreTag: true });
    compiled[language].set(id, format);
  }
  return format.format<Part>(Object.fromEntries(values.entries()));
}

function words(id: string, values: Value[]): string {
  // A number is left to the message, which may choose a plural by it.
  const filled = values.map((value) => (typeof value === 'number' ? value : translate(value)));
  return String(formatMessage<string>(id, filled));
}

/** Puts a message, a figure or a list into the active locale's words. A string stays as it is. */
export function translate(value: Value): string {
  if (typeof value !== 'object') return String(value);
  if ('format' in value) return FIGURE_FORMATS[value.format](value.value);
  if ('items' in value) {
    const list = new Intl.ListFormat(LIST_LOCALES[activeLocale().language]);
    return list.format(value.items.map(translate));
  }
  return words(value.id, value.values ?? []);
}

/**
 * Words a message at once, for a screen, report or export. A result or a constant holds `msg` instead.
 *
 * @example t`Rank ${rank}`
 */
export function t(parts: TemplateStringsArray, ...values: Value[]): string {
  return words(idOf(parts), values);
}
