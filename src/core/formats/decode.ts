import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { InputError } from '../errors';
import { checkLimit } from '../table/limits';
import type { Column } from '../table/table';
import { msg } from '../wording/message';
import type { InputFile } from './format';

/** Detection chooses only among these. Any other encoding has to be named by the user or the file. */
const DETECTED = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'cp1258', 'gb18030'];

export function detectEncoding(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: DETECTED, maxBytes: bytes.length + 1 });
  // Null is the detector's word for binary data; iconv-lite has no name for UTF-8 with a mark, which it strips anyway.
  return encoding?.replace(/-sig$/i, '') ?? 'utf-8';
}

export function decodeBytes(bytes: Uint8Array, encoding: string): string {
  if (!iconv.encodingExists(encoding))
    throw new InputError(
      msg`"${encoding}" is not a known encoding. Try utf-8, windows-1252, windows-1258, gbk or tcvn.`,
    );
  return iconv.decode(bytes, encoding).normalize();
}

export function decodeText({ name, bytes }: InputFile, encoding?: string): string {
  checkLimit(name, 'textBytes', bytes.length);
  return decodeBytes(bytes, encoding ?? detectEncoding(bytes));
}

/**
 * For formats that hold Unicode. Text typed in a TCVN font is stored in them as the Western letters with the same
 * codes, so when the user names an encoding, those codes are read again in it.
 */
export function recoded(text: string, encoding?: string): string {
  if (!encoding || /^utf/i.test(encoding)) return text;
  // Plain ASCII needs no work, and text with characters beyond Latin-1 is true Unicode already.
  return /^[ -~]*$|[^\t\n\r -\u00ff]/.test(text) ? text : decodeBytes(iconv.encode(text, 'latin1'), encoding);
}

/** Its name must be as the file has it, since tidying changes some of the letters that stand for TCVN's. */
export function recodedColumn(column: Column, encoding?: string): Column {
  if (!encoding) return column;
  const name = recoded(column.name, encoding);
  if (column.kind === 'number') return { ...column, name };
  return { ...column, name, values: column.values.map((value) => recoded(value, encoding)) };
}
