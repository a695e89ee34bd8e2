// Loggers and agencies put numbers beside their readings that describe the station or the file.
import { gather } from '../numeric/arrays';
import type { Column } from '../table/table';
import { type Message, msg } from '../wording/message';
import type { Group } from './keys';
import { namedAs } from './roles';

// All were chosen by judgement.
/** Fewer steps than this show nothing about a column. */
const LEAST_STEPS = 4;
/** A record counter goes up by one in this share of its steps, which leaves room for lost rows and restarts. */
const COUNTING_SHARE = 0.9;
/** A station's elevation changes, as when it is moved, in at most this share of the steps. A reservoir's is a series. */
const MOVED_SHARE = 0.01;

const isCoordinate = namedAs('coordinateNames');
const isElevation = namedAs('elevationNames');
const isNamedAsCounter = namedAs('counterNames');

function changesOf(values: Float64Array): { steps: number; changed: number; byOne: number } {
  const counts = { steps: 0, changed: 0, byOne: 0 };
  let before = NaN;
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (!Number.isNaN(before)) {
      counts.steps++;
      if (value !== before) counts.changed++;
      if (Number.isInteger(value) && Math.abs(value - before) === 1) counts.byOne += value - before;
    }
    before = value;
  }
  return counts;
}

/** Why a column of numbers is no series, or undefined if it is one. `values` has one for each row of the table. */
export function whyNoSeries(column: Column, values: Float64Array, groups: Group[]): Message | undefined {
  if (isCoordinate(column)) return msg`${column.name} is a coordinate, so it is no series`;
  const byGroup = groups.map(({ rows }) => changesOf(gather(values, rows)));
  const total = (count: 'steps' | 'changed' | 'byOne') => byGroup.reduce((sum, counts) => sum + counts[count], 0);
  const steps = total('steps');
  if (steps < LEAST_STEPS) return undefined;
  if (isElevation(column) && total('changed') <= Math.max(1, MOVED_SHARE * steps))
    return msg`${column.name} is an elevation, so it is no series`;
  if (total('changed') === 0) return msg`${column.name} never changes, so it is no series`;
  // A counter runs either through each series or through the whole file, which may have the newest row first.
  const inFile = changesOf(values);
  const counting = Math.max(total('byOne') / steps, Math.abs(inFile.byOne) / inFile.steps);
  if (counting >= (isNamedAsCounter(column) ? COUNTING_SHARE / 2 : COUNTING_SHARE))
    return msg`${column.name} counts the records, so it is no series`;
  return undefined;
}
