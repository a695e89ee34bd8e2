import { figure, type Message, msg } from '../../wording/message';

export const UPDATE_EFFECTS = ['replaces', 'corrects', 'extends', 'predates'] as const;

/** What one export did to the rows of those before it. */
export interface Update {
  file: string;
  /** `replaces` leaves no earlier row. `corrects` changes or removes some. `extends` only adds. `predates` is an older export, which is put before them. */
  effect: (typeof UPDATE_EFFECTS)[number];
  added: number;
  changed: number;
  unchanged: number;
  gone: number;
  /** Earlier rows that it says nothing of, and that stay. */
  kept: number;
  /** The column by which records were matched, if they have an id. */
  idColumn?: string;
}

/** The sentences that tell the user what it did. */
export function describeUpdate({ file, effect, added, changed, unchanged, gone, kept, idColumn }: Update): Message {
  if (effect === 'predates')
    return msg`${file} is taken for an older export, since its records stop sooner. Where it differs, the other files stand.`;
  const effects = {
    replaces: msg`${file} replaces the earlier rows`,
    corrects: msg`${file} corrects the earlier rows`,
    extends: msg`${file} extends the earlier rows`,
  };
  const counts = msg`${figure(added)} added, ${figure(changed)} changed, ${figure(gone)} gone, and ${figure(unchanged + kept)} as they were`;
  return idColumn
    ? msg`${effects[effect]}: ${counts}. Records are matched by ${idColumn}.`
    : msg`${effects[effect]}: ${counts}.`;
}
