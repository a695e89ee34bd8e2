import type { Reading } from '../../import/reading';
import { sum } from '../../numeric/arrays';
import { counted, figure, type Message, msg } from '../../wording/message';
import { JOINED_AS_PIECE } from './shared-ids';

/** What became of a table's rows. `read` is the sum of the other three. */
export interface RowAccount {
  read: number;
  used: number;
  /** The rows that are further pieces of a pipe in an earlier row. */
  joined: number;
  setAside: number;
}

export function accountOf({ rowCount, findings }: Reading): RowAccount {
  const total = (some: Reading['findings']) => sum(some.map(({ count }) => count));
  const setAside = total(findings.filter(({ effect }) => effect === 'set aside'));
  const joined = total(findings.filter(({ text }) => text.id === JOINED_AS_PIECE.id));
  return { read: rowCount, used: rowCount - setAside - joined, joined, setAside };
}

export function accountText({ read, used, joined, setAside }: RowAccount): Message {
  return joined > 0
    ? msg`${counted(read, 'row')} read: ${figure(used)} used, ${figure(joined)} joined to those as pieces, and ${figure(setAside)} set aside.`
    : msg`${counted(read, 'row')} read: ${figure(used)} used, and ${figure(setAside)} set aside.`;
}
