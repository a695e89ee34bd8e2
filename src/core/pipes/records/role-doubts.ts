// Asks about, or shows, the choices of column that change a forecast and rest on thin evidence.

import { isRuledOut, scoreAlike, TELLING_NAME_SCORE } from '../../table/header-names';
import type { Question } from '../../table/mapping';
import { networkYears } from '../../table/plausible';
import { columnType, sampleCells } from '../../table/profile';
import type { TableReader } from '../../table/reader';
import { candidatesFor, findColumn, nameScore, type RoleSpec, type Roles } from '../../table/roles';
import { type Column, cellText } from '../../table/table';
import { splitHeader } from '../../table/units';
import { anyWordOf } from '../../table/vocabulary';
import { type Message, msg, quoted } from '../../wording/message';
import {
  type Comparison,
  datesApart,
  differentLabels,
  differentMaterials,
  differentSizes,
  disagreeingRow,
} from './disagreement';
import { BREAK_ROLES, type BreakRole, PIPE_ROLES, type PipeRole } from './roles';

// The thresholds in this file were all chosen by judgement.

/** Days. A break is reported and mended within about a month, and a pipe is laid and put in service within a year. */
const SAME_BREAK_DAYS = 31;
const SAME_LAYING_DAYS = 366;
/** A column with no telling name is offered as the year laid if this share of it is years, of this many kinds. */
const LEAST_YEAR_SHARE = 0.5;
const LEAST_DISTINCT_YEARS = 3;

const namesAnotherEvent = anyWordOf('notInstallation');

function whichColumn(role: string, text: Message, columns: Column[]): Question {
  return { topic: 'role', column: role, text, choices: columns.map(({ name }) => ({ answer: name, label: name })) };
}

/** Whether the user has said which column has the role, or that none has. */
function isChosen({ table, mapping }: TableReader, role: string): boolean {
  const name = mapping.roles?.[role];
  return name === null || (name !== undefined && findColumn(table, name) !== undefined);
}

function queryRole(reader: TableReader, roles: Roles<string>, role: string, spec: RoleSpec, compare: Comparison): void {
  const taken = roles[role];
  if (!taken || isChosen(reader, role)) return;
  const score = nameScore(taken.name, spec);
  const used = Object.values(roles);
  const others = candidatesFor(reader.table, spec).filter(({ column }) => !used.includes(column));
  const rivals = others
    .filter((other) => scoreAlike(other.score, score))
    .flatMap(({ column }) => {
      const row = disagreeingRow(reader, taken, column, compare);
      return row === undefined ? [] : [{ column, row }];
    });
  if (rivals.length > 0) {
    const { column: rival, row } = rivals[0];
    const cells = quoted([cellText(taken, row), cellText(rival, row)]);
    const text = msg`${taken.name} and ${rival.name} could both be "${spec.label}", but they disagree: ${reader.place(row)} has ${cells}. Which is it?`;
    reader.questions.push(whichColumn(role, text, [taken, ...rivals.map(({ column }) => column)]));
  } else if (score < TELLING_NAME_SCORE) {
    const columns = others.map(({ column }) => column);
    const alternatives = whichColumn(role, msg`Which column is "${spec.label}"?`, columns);
    alternatives.choices.push({ answer: '', label: msg`No column` });
    const example = quoted(sampleCells(taken).slice(0, 1));
    reader.note(
      msg`${taken.name}, with values such as ${example}, is read as "${spec.label}", though its name does not say so clearly`,
      alternatives,
    );
  }
}

function couldBeYearLaid(column: Column): boolean {
  const { name } = column;
  if (isRuledOut(name, PIPE_ROLES.installed) || namesAnotherEvent(splitHeader(name).words.join(' '))) return false;
  const cells = sampleCells(column);
  const years = networkYears(column);
  // Almost any number passes for a spreadsheet's serial date, so here a number must be a year as it stands.
  const plain = columnType(column) === 'date' ? years : cells.map(Number).filter((cell) => years.includes(cell));
  const whole = plain.filter(Number.isInteger);
  return whole.length >= LEAST_YEAR_SHARE * cells.length && new Set(whole).size >= LEAST_DISTINCT_YEARS;
}

/** Years under an unknown name may be those of a survey or a lining, so they are offered and not taken. */
function offerYearLaid(reader: TableReader, roles: Roles<PipeRole>): void {
  if (roles.installed || isChosen(reader, 'installed')) return;
  const used = Object.values(roles);
  const columns = reader.table.columns.filter(
    (column) => !used.includes(column) && !column.overlaid && couldBeYearLaid(column),
  );
  if (columns.length === 0) return;
  const example = quoted(sampleCells(columns[0]).slice(0, 1));
  reader.findings.push({
    effect: 'warning',
    text: msg`No column is named as the date of installation, so age is not used, but ${columns[0].name} has values such as ${example}`,
    rows: new Int32Array(),
    alternatives: whichColumn('installed', msg`Which column is "${PIPE_ROLES.installed.label}"?`, columns),
  });
}

/** Leaves with the reader whatever is in doubt about a register's columns. */
export function queryPipeRoles(reader: TableReader, roles: Roles<PipeRole>): void {
  const query = (role: PipeRole, compare: Comparison) => queryRole(reader, roles, role, PIPE_ROLES[role], compare);
  query('installed', datesApart(SAME_LAYING_DAYS));
  query('length_m', differentSizes);
  query('diameter_mm', differentSizes);
  query('material', differentMaterials);
  query('status', differentLabels);
  offerYearLaid(reader, roles);
}

/** Likewise for a list of breaks. Its material and diameter only part two nearby pipes, so they are not queried. */
export function queryBreakRoles(reader: TableReader, roles: Roles<BreakRole>): void {
  const query = (role: BreakRole, compare: Comparison) => queryRole(reader, roles, role, BREAK_ROLES[role], compare);
  query('date', datesApart(SAME_BREAK_DAYS));
  query('status', differentLabels);
}
