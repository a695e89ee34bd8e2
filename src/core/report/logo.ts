import { InputError } from '../errors';
import type { InputFile } from '../formats/format';
import { msg } from '../wording/message';

const MOST_BYTES = 4 * 2 ** 20;

export function checkLogo({ name, bytes }: InputFile): Uint8Array {
  const known = (bytes[0] === 0x89 && bytes[1] === 0x50) || (bytes[0] === 0xff && bytes[1] === 0xd8);
  if (!known || bytes.length > MOST_BYTES)
    throw new InputError(msg`${name} cannot be the logo. Give a PNG or JPEG of up to 4 MB.`);
  return bytes;
}
