// The envelope of what users keep and that cannot be computed again: models, Lab runs and past forecasts.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from './errors';
import { pack, unpack } from './packed';
import { msg } from './wording/message';

export interface SavedFormat<Value> {
  write(value: Value): Uint8Array;
  /** Reads any released version, and refuses a file that is damaged, newer, or of another format. */
  read(file: { name: string; bytes: Uint8Array }): Value;
}

/** Takes a value of one version, and gives it in the next. It must not rely on today's types. */
export type Upgrade = (value: unknown) => unknown;

const envelopeSchema = z.object({
  format: z.string(),
  version: z.int().min(1),
  sha256: z.instanceof(Uint8Array),
  model: z.instanceof(Uint8Array),
});

const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest();

export function savedBytes(format: string, version: number, value: unknown): Uint8Array {
  const model = pack(value);
  return pack({ format, version, sha256: digest(model), model });
}

/**
 * A file of CBOR that says what it is, with a hash that shows any damage.
 *
 * @param format The name written in the file.
 * @param schema The value in the latest version.
 * @param upgrades From version 1 to 2, from 2 to 3, and so on. The latest version is one more than their count.
 */
export function savedFormat<Value>(
  format: string,
  schema: z.ZodType<Value>,
  upgrades: Upgrade[] = [],
): SavedFormat<Value> {
  const latest = upgrades.length + 1;
  return {
    write: (value) => savedBytes(format, latest, value),
    read({ name, bytes }) {
      const damaged = new InputError(
        msg`${name} is not a saved Mainstay model of this kind, or it is damaged. Save the model again.`,
      );
      try {
        const { format: found, version, sha256, model } = envelopeSchema.parse(unpack(bytes));
        if (found !== format) throw damaged;
        if (version > latest)
          throw new InputError(msg`${name} was saved by a newer Mainstay. Update Mainstay to open it.`);
        if (!digest(model).equals(sha256)) throw damaged;
        return schema.parse(
          upgrades.slice(version - 1).reduce((value, upgrade) => upgrade(value), unpack<unknown>(model)),
        );
      } catch (error) {
        throw error instanceof InputError ? error : damaged;
      }
    },
  };
}
