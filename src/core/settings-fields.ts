// The fields that several analyses' settings share.
import { z } from 'zod';

/** A name or value from the user's own files. */
export const textField = z.string().max(2000);
export const nameField = z.string().trim().min(1).max(120);
/** The SHA-256 under which some bytes are kept. */
export const blobField = z.string().regex(/^[0-9a-f]{64}$/);

export const MOST_SEED = 2 ** 31 - 1;
export const seedField = z.int().min(0).max(MOST_SEED).default(1);
