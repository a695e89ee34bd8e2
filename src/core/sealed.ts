import { InputError } from './errors';
import type { InputFile } from './formats/format';
import { pack, unpack } from './packed';
import { msg } from './wording/message';

const VERSION = 1;

interface Envelope {
  format: string;
  version: number;
  sha256: Uint8Array;
  model: Uint8Array<ArrayBuffer>;
}

const digest = async (bytes: Uint8Array<ArrayBuffer>) => new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));

/** A kind of saved model: CBOR that says what it is, with a hash that shows any damage. */
export function sealedFile<Model>(format: string) {
  return {
    async write(fitted: Model): Promise<Uint8Array> {
      const model = pack(fitted);
      return pack({ format, version: VERSION, sha256: await digest(model), model } satisfies Envelope);
    },

    async read({ name, bytes }: InputFile): Promise<Model> {
      const damaged = new InputError(
        msg`${name} is not a saved Mainstay model of this kind, or it is damaged. Save the model again.`,
      );
      try {
        const found = unpack<Envelope>(bytes);
        if (found.format === format && found.version > VERSION)
          throw new InputError(msg`${name} was saved by a newer Mainstay. Update Mainstay to open it.`);
        if (found.format !== format || String(await digest(new Uint8Array(found.model))) !== String([...found.sha256]))
          throw damaged;
        return unpack(found.model);
      } catch (error) {
        throw error instanceof InputError ? error : damaged;
      }
    },
  };
}
