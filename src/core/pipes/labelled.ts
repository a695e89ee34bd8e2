import { type Geometry, takeShapes } from '../geometry/geometry';
import { type Sweep, type SweepOptions, sweepHiddenSizes } from '../learn/sweep';
import type { Runner } from '../runner';
import { requireAnswers } from '../table/mapping';
import type { TableReader } from '../table/reader';
import { numberColumn, type Table, tableOf, textColumn, withSourceColumns } from '../table/table';
import { labelledRoles, readLabelled } from './records/read-labelled';
import { rowLabels } from './records/read-pipes';

export interface LabelledResult {
  sweep: Sweep;
  inputNames: string[];
  /** `target`, `rows`, `ids` and `geometry` each have an entry for each of `sweep.scores`, in the same order. */
  target: Float32Array;
  rows: Int32Array;
  ids: string[];
  geometry?: Geometry;
}

/** Trains a network of each hidden size on a labelled table, by the protocol of Phạm, Hồ and Nguyễn (2020). */
export async function trainLabelled(
  reader: TableReader,
  options: SweepOptions,
  runner: Runner,
): Promise<LabelledResult> {
  const { table, mapping } = reader;
  const roles = labelledRoles(table, mapping);
  const { inputNames, inputs, target, rows } = readLabelled(reader, roles);
  requireAnswers(reader.questions);
  const labels = rowLabels(roles.pipe_id, table.rowCount);
  return {
    sweep: await sweepHiddenSizes(inputs, target, options, runner),
    inputNames,
    target,
    rows,
    ids: Array.from(rows, (row) => labels[row] || `row-${table.lines[row]}`),
    geometry: table.geometry && takeShapes(table.geometry, rows),
  };
}

/** Every row's score, and whether it was held out: only those rows' scores are free of their own outcome. */
export function scoreTable({ sweep, rows, geometry }: LabelledResult, source: Table): Table {
  const held = new Set(sweep.heldOut);
  const own = [
    numberColumn(
      'score',
      Array.from(sweep.scores, (score) => Number(Math.min(1, Math.max(0, score)).toFixed(5))),
    ),
    textColumn('held_out', rows.length, (at) => (held.has(at) ? 'yes' : 'no')),
  ];
  return { ...tableOf('scores', '', rows.length, withSourceColumns(own, source, rows), geometry), crs: source.crs };
}
