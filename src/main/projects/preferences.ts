import { readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Locale } from '../../core/wording/locale';
import { writeWhole } from '../write-whole';

export const localeSchema = z.object({ language: z.enum(['en', 'vi']), units: z.enum(['metric', 'us']) });

const pathIn = (home: string) => join(home, 'preferences.json');

/** Until the user has chosen, the language is the system's if we have it. */
export function readPreferences(home: string, systemLanguage: string): Locale {
  try {
    return localeSchema.parse(JSON.parse(readFileSync(pathIn(home), 'utf8')));
  } catch {
    return { language: /^vi\b/.test(systemLanguage) ? 'vi' : 'en', units: 'metric' };
  }
}

export async function writePreferences(home: string, locale: Locale): Promise<void> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeWhole(pathIn(home), JSON.stringify(locale));
}
