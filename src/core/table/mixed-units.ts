// One column that several files give in different units.
import { InputError } from '../errors';
import type { LengthUnit } from '../lengths';
import { type Message, msg, quoted } from '../wording/message';
import { isNumber, parseNumber } from './numbers';
import type { RoleSpec } from './roles';
import { type Column, fileNames, type Table, textColumn, unambiguousText } from './table';
import { splitHeader } from './units';

/** A Shapefile cuts names to ten letters, so "diameter_m" may have been "diameter_mm". */
const MAY_BE_CUT = /^\w{8}_m$/i;

/** Writes the unit after each bare number. The digits stay as written, so that they still show their decimal mark. */
function withUnitInCells(column: Column, rowCount: number, unit: LengthUnit): Column {
  const text = textColumn(column.name, rowCount, (row) => unambiguousText(column, row));
  const values = text.values.map((cell) => {
    const marked = `${cell.trim()} ${unit}`;
    return !parseNumber(cell)?.unit && isNumber(parseNumber(marked)) ? marked : cell;
  });
  return textColumn(column.name, rowCount, (row) => values[text.codes[row]]);
}

/** Lets each file's cells keep their own unit under the first file's header. Stops unless every header states one. */
export function reconcileUnits(
  { name, role, parts }: { name: string; role?: string; parts: (Column | undefined)[] },
  tables: Table[],
  specs: Record<string, RoleSpec>,
): { name: string; parts: (Column | undefined)[]; notes: Message[] } {
  const firstUnit = splitHeader(name).unit;
  const takesUnits = role !== undefined && specs[role].unitsInCells;
  const notes: Message[] = [];
  const reconciled = parts.map((part, at) => {
    const unit = part && splitHeader(part.name).unit;
    if (!part || unit === firstUnit) return part;
    const file = fileNames(tables[at]);
    if (!takesUnits || !unit || !firstUnit || MAY_BE_CUT.test(part.name))
      throw new InputError(
        msg`${file} has ${quoted([part.name])} where an earlier file has ${quoted([name])}. Give them one name and unit.`,
      );
    notes.push(
      msg`${file} has ${quoted([part.name])} where an earlier file has ${quoted([name])}, so its values are converted.`,
    );
    return withUnitInCells(part, tables[at].rowCount, unit);
  });
  return { name, parts: reconciled, notes };
}

/** Files that differ in one unit may differ in another, so none may be left to a guess for the whole column. */
export function requireStatedUnits(stacks: { name: string; role?: string }[], specs: Record<string, RoleSpec>): void {
  const unstated = stacks.find(({ name, role }) => role && specs[role].unitsInCells && !splitHeader(name).unit);
  if (unstated)
    throw new InputError(
      msg`The files use different units, and ${quoted([unstated.name])} states none. Put its unit in each header.`,
    );
}
