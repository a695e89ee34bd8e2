import type { Reading } from '../../../import/reading';
import { type Message, msg } from '../../../wording/message';

/** Says why the shapes that the pipes took from a file are approximate. */
export function shapeCaveat(file: string, straightLines = false): Message {
  return straightLines
    ? msg`Shapes are approximate: they are straight lines between the end points in ${file}`
    : msg`Shapes are approximate: they are those of the matching rows in ${file}`;
}

export function shapeCaveatsIn(readings: Reading[]): Message[] {
  const ids = [shapeCaveat('', true).id, shapeCaveat('', false).id];
  return readings.flatMap(({ findings }) => findings.map(({ text }) => text)).filter(({ id }) => ids.includes(id));
}
