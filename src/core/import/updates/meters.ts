// Loggers export a file for each meter, all under one header. Those must not pass for corrections of one another.

import { stemOf } from '../../formats/format';
import type { Mapping, Question } from '../../table/mapping';
import { answerKey } from '../../table/mapping';
import type { Table } from '../../table/table';
import { fileNames } from '../../table/table';
import { counted, msg } from '../../wording/message';
import type { Field } from './comparable';
import type { Pairing } from './pairing';
import type { ExportRules } from './rules';

// All were chosen by judgement.
/** Readings that differ by less than this share are the same, but for rounding. */
const ROUNDING = 0.01;
/** A correction leaves some readings alone, or touches only a few. */
const LEAST_DIFFERENT_SHARE = 0.8;
const LEAST_DIFFERENT = 12;

/** The count of readings that the newer export contradicts, if that is nearly all that both have; otherwise 0. */
export function contradictedReadings({ olderOf }: Pairing, readings: Field[]): number {
  let compared = 0;
  let different = 0;
  for (const values of readings.map((field) => field.numbers())) {
    for (const [newer, older] of olderOf) {
      // Any two meters agree while both stand still.
      if (Number.isNaN(values[newer] + values[older]) || (values[newer] === 0 && values[older] === 0)) continue;
      compared++;
      if (Math.abs(values[newer] - values[older]) > ROUNDING * Math.abs(values[older])) different++;
    }
  }
  return different >= Math.max(LEAST_DIFFERENT, LEAST_DIFFERENT_SHARE * compared) ? different : 0;
}

function hasFileForEachMeter({ answers = {} }: Mapping): boolean {
  return Object.entries(answers).some(([key, answer]) => key.startsWith('same-meter') && answer === 'no');
}

/** Asks whether an export that contradicts the earlier readings is of their meter, unless the user has said. */
export function meterQuestion(table: Table, earlier: Table[], count: number, mapping: Mapping): Question | undefined {
  const file = fileNames(table);
  const answer = mapping.answers?.[answerKey('same-meter', file)] ?? mapping.answers?.['same-meter'];
  if (answer || hasFileForEachMeter(mapping)) return undefined;
  const doubt = msg`${file} differs from the earlier files in ${counted(count, 'reading')}, nearly all that they share. Is it of the same meter?`;
  const same = { answer: 'yes', label: msg`Yes: it corrects those readings` };
  const other = { answer: 'no', label: msg`No: each file is a meter of its own` };
  const hasOwnName = earlier.every((each) => fileNames(each) !== file);
  return {
    topic: 'same-meter',
    column: file,
    text: hasOwnName ? doubt : msg`${doubt} If not, give each meter's file a name of its own, and add it again.`,
    choices: hasOwnName ? [same, other] : [same],
  };
}

/** Puts each file's name before those of its readings, if the user has said that each file is a meter. */
export function namedByMeter(tables: Table[], { keyColumns }: ExportRules, mapping: Mapping): Table[] {
  if (!keyColumns || !hasFileForEachMeter(mapping)) return tables;
  return tables.map((table) => {
    const keys = keyColumns(table, mapping);
    const meter = stemOf(fileNames(table));
    const columns = table.columns.map((column) =>
      keys.includes(column) ? column : { ...column, name: `${meter} ${column.name}` },
    );
    return { ...table, columns };
  });
}
