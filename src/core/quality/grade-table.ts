import { isoDay } from '../calendar';
import { indices, significant, tabulate } from '../numeric/arrays';
import { numberColumn, type Table, tableOf, textColumn } from '../table/table';
import { t } from '../wording/translate';
import type { Assessment } from './assess';
import { indicatorsIn } from './site-standards';
import { gradeCount } from './standards';

/** A row for each site and day, in order of date. */
export function gradeTable({ sites, groups, days }: Assessment): Table {
  const rows = indices(days.day.length).sort((a, b) => days.day[a] - days.day[b] || a - b);
  const emptyColumn = () => new Float64Array(rows.length).fill(NaN);
  const mostGrades = Math.max(...groups.map(({ standard }) => gradeCount(standard)));
  const predicted = emptyColumn();
  const chances = Array.from({ length: mostGrades }, emptyColumn);
  for (const { prediction } of groups) {
    prediction?.tested.rows.forEach((row, at) => {
      predicted[row] = prediction.tested.grade[at];
      for (const [grade, column] of prediction.tested.probabilities.entries())
        chances[grade][row] = significant(column[at]);
    });
  }
  const standardAt = (row: number) => groups[sites[days.site[row]].group].standard;
  const texts = (name: string, value: (row: number) => string) =>
    textColumn(name, rows.length, (at) => value(rows[at]));
  const numbers = (name: string, value: (row: number) => number) =>
    numberColumn(
      name,
      tabulate(Float64Array, rows.length, (at) => value(rows[at])),
    );
  return tableOf('grades', '', rows.length, [
    texts('date', (row) => isoDay(days.day[row])),
    texts('site', (row) => sites[days.site[row]].name),
    numbers('grade', (row) => days.grade[row] || NaN),
    numbers('predicted_grade', (row) => predicted[row]),
    texts('alarm', (row) => (days.alarm[row] ? t`bacteria found` : '')),
    texts('decided_by', (row) => indicatorsIn(days.decidedBy[row], standardAt(row)).join(t` and `)),
    texts('missing', (row) => indicatorsIn(days.missing[row], standardAt(row)).join(t` and `)),
    ...chances.map((column, grade) => numbers(`probability_${grade + 1}`, (row) => column[row])),
  ]);
}
