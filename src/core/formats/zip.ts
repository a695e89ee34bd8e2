import { unzipSync } from 'fflate';
import { InputError } from '../errors';
import { checkLimit } from '../table/limits';
import { msg } from '../wording/message';
import type { InputFile } from './format';

/** Entries are only ever held in memory under their names, so no name can lead anywhere. */
export function unzip({ name, bytes }: InputFile, wanted: (entry: string) => boolean = () => true): InputFile[] {
  let entries = 0;
  let size = 0;
  try {
    // The sizes are in the listing, so an archive that is too large is refused before any of it is unpacked.
    unzipSync(bytes, {
      filter({ originalSize }) {
        size += originalSize;
        entries++;
        checkLimit(name, 'archivedFiles', entries);
        checkLimit(name, 'unzippedBytes', size);
        return false;
      },
    });
    const files = unzipSync(bytes, { filter: (entry) => !/[/\\]$/.test(entry.name) && wanted(entry.name) });
    return Object.entries(files).map(([entry, contents]) => ({ name: entry.replaceAll('\\', '/'), bytes: contents }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(msg`${name} is damaged, locked with a password, or not a zip archive. Save it again.`);
  }
}

/** Refuses a zipped format, such as a workbook, that is too large once unpacked. */
export function checkUnzippedSize(file: InputFile): void {
  const startsWithPK = file.bytes[0] === 0x50 && file.bytes[1] === 0x4b;
  if (startsWithPK) unzip(file, () => false);
}
