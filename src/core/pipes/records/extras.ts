import { gather } from '../../numeric/arrays';
import { readCategories, takeCategories } from '../../table/categories';
import { columnType, holdsDates } from '../../table/profile';
import type { TableReader } from '../../table/reader';
import { requireColumn } from '../../table/roles';
import { splitHeader } from '../../table/units';
import { anyWordOf } from '../../table/vocabulary';
import type { Extra } from './records';

const namesDate = anyWordOf('dateHeader');

/**
 * Reads the further columns that the user chose as inputs. Dates are kept apart from numbers, because a model may see
 * only whether one has passed: a lining must not act before it was done.
 */
export function readExtras(reader: TableReader, names: string[], rows: Int32Array): Extra[] {
  return names.map((given): Extra => {
    const column = requireColumn(reader.table, given);
    const { name } = column;
    const type = columnType(column);
    if (type === 'date' || (namesDate(splitHeader(name).words.join(' ')) && holdsDates(column)))
      return { name, kind: 'date', values: gather(reader.dates(column).times, rows) };
    if (type === 'number') return { name, kind: 'number', values: gather(reader.numbers(column).values, rows) };
    return { name, kind: 'category', values: takeCategories(readCategories(column), rows) };
  });
}
