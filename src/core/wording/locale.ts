export const LANGUAGE_LABELS = { en: 'English', vi: 'Tiếng Việt' } as const;

export interface Locale {
  language: keyof typeof LANGUAGE_LABELS;
  units: 'metric' | 'us';
}

export const DEFAULT_LOCALE: Locale = { language: 'en', units: 'metric' };

let active = DEFAULT_LOCALE;

/** The locale in which screens, reports and exports are being worded. No analysis depends on it. */
export function activeLocale(): Locale {
  return active;
}

/** Takes effect for whatever this page or thread words next. */
export function activateLocale(locale: Locale): void {
  active = locale;
}

/** Reads a list such as "vi,us". What it leaves out takes the default. */
export function parseLocale(text: string): Locale {
  const words = text.split(',');
  return { language: words.includes('vi') ? 'vi' : 'en', units: words.includes('us') ? 'us' : 'metric' };
}
