/** A project's blobs, by the SHA-256 of their bytes. */
export interface Blobs {
  /** Nothing for one that is not there. */
  read(blob: string): Promise<Uint8Array | undefined>;
  /** Gives the hash that the bytes are kept under. */
  write(bytes: Uint8Array): Promise<string>;
}

/**
 * Takes a manifest of one format, and gives it in the next. It describes the old format in its own schemas and never
 * by today's types, so that it goes on working as those change.
 */
export type Migration = (manifest: unknown, blobs: Blobs) => Promise<unknown>;
