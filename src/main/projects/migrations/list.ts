import type { Migration } from './migration';
import { toFormat2 } from './to-format-2';

/** From format 1 to 2, from 2 to 3, and so on. */
export const MIGRATIONS: Migration[] = [toFormat2];
