import { activateLocale, activeLocale, type Locale } from '../../core/wording/locale';
import { createStore } from './store';

export const shownLocale = createStore(activeLocale());

export function showLocale(locale: Locale): void {
  activateLocale(locale);
  document.documentElement.lang = locale.language;
  shownLocale.update(() => locale);
}
