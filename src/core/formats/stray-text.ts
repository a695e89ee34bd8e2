// Archives often carry a licence, a log or some notes as plain text, beside their data.
import { columnType } from '../table/profile';
import { cellText, type Table } from '../table/table';
import { extensionOf } from './format';

// Both were chosen by judgement.
/** This share of a table's rows have their cells in place. Prose splits unevenly at its commas. */
const EVEN_SHARE = 0.8;
/** Names that average more words than this are parts of a sentence. */
const MOST_WORDS = 3;

/** Whether the name leaves it open that the file is no table. */
export function mayBeStrayText(name: string): boolean {
  return ['txt', 'dat'].includes(extensionOf(name));
}

export function isTabular({ columns, rowCount, misaligned }: Table): boolean {
  if (rowCount === 0 || (misaligned?.length ?? 0) > (1 - EVEN_SHARE) * rowCount) return false;
  if (rowCount > 1 && columns.some((column) => ['number', 'date', 'geometry'].includes(columnType(column))))
    return true;
  const words = columns.flatMap(({ name }) => name.split(' '));
  if (columns.length < 2 || words.length > MOST_WORDS * columns.length) return false;
  let even = 0;
  for (let row = 0; row < rowCount; row++) if (cellText(columns[1], row) !== '') even++;
  return even >= EVEN_SHARE * rowCount;
}
