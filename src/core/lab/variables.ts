import { InputError } from '../errors';
import { oneHot } from '../learn/classes';
import type { Columns } from '../learn/examples';
import { applyScales, type Scale } from '../learn/scaling';
import { readCategories } from '../table/categories';
import { columnType } from '../table/profile';
import type { TableReader } from '../table/reader';
import { isMeasure } from '../table/roles';
import type { Column } from '../table/table';
import { keyOf } from '../table/text';
import { msg } from '../wording/message';
import { MOST_LEVELS } from './settings';

/** A column as a model uses it: a number with its scale, or a category with its levels. */
export interface Variable extends Scale {
  name: string;
  levels?: string[];
  /** The least and greatest that it was trained on. */
  range?: [number, number];
}

export function couldBeInput(column: Column): boolean {
  if (columnType(column) !== 'text') return isMeasure(column);
  const { length } = readCategories(column).labels;
  return length > 1 && length <= MOST_LEVELS;
}

/** Describes a column as a number or a category. A number's scale is set later, from the training rows alone. */
export function variableOf(column: Column, asCategory: boolean): Variable {
  const { name } = column;
  if (columnType(column) === 'number' && !asCategory) return { name, centre: 0, spread: 1 };
  const { labels } = readCategories(column);
  if (labels.length < 2 || labels.length > MOST_LEVELS)
    throw new InputError(
      msg`${name} has ${labels.length} different values. A column must hold numbers, or from 2 to ${MOST_LEVELS} categories.`,
    );
  return { name, centre: 0, spread: 1, levels: labels };
}

/** Numbers, or the places of levels; NaN for an empty cell or a level that is new. */
export function valuesOf(reader: TableReader, column: Column, { levels }: Variable): Float64Array {
  if (!levels) return reader.numbers(column).values;
  const { codes, labels } = readCategories(column);
  const places = labels.map((label) => levels.findIndex((level) => keyOf(level) === keyOf(label)));
  return Float64Array.from(codes, (code) => (places[code] >= 0 ? places[code] : NaN));
}

/** A network's inputs or targets. Two levels need only one column. What is missing goes to the middle. */
export function encode({ levels, centre, spread }: Variable, values: Float64Array): Columns {
  if (levels && levels.length > 2) return oneHot(values, levels.length);
  if (levels) return [Float32Array.from(values, (value) => (Number.isNaN(value) ? 0.5 : value))];
  return applyScales([Float32Array.from(values, (value) => value - centre)], [{ centre: 0, spread }]);
}

/** A name for each column that `encode` gives. */
export function encodedNames({ name, levels }: Variable): string[] {
  if (!levels) return [name];
  const encoded = levels.length > 2 ? levels : levels.slice(1);
  return encoded.map((level) => `${name} = ${level}`);
}
