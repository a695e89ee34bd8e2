import { bytesToHeader } from 'pmtiles';
import { InputError } from '../errors';
import { msg } from '../wording/message';
import type { InputFile } from './format';

/** The fixed size of the header in version 3 of the PMTiles specification. */
const HEADER_BYTES = 127;
/** Checks that a basemap is whole. Its tiles are read only as the map needs them. */
export function checkBasemap({ name, bytes }: InputFile): void {
  const marked = bytes.length > HEADER_BYTES && new TextDecoder().decode(bytes.subarray(0, 7)) === 'PMTiles';
  const header = marked ? bytesToHeader(new Uint8Array(bytes.subarray(0, HEADER_BYTES)).buffer) : undefined;
  if (header?.specVersion !== 3 || header.tileDataOffset + (header.tileDataLength ?? 0) > bytes.length) {
    throw new InputError(msg`${name} is not a whole PMTiles file of version 3. Make or copy it again.`);
  }
}
