import { asProbabilities, likeliest } from '../learn/classes';
import type { Columns } from '../learn/examples';
import type { Memory } from '../learn/memory';
import type { Network } from '../learn/network';
import { predictNetwork } from '../learn/propagation';
import { predictTimeLagged } from '../learn/time-lagged';
import { gather, indices, significant } from '../numeric/arrays';
import type { TableReader } from '../table/reader';
import { requireColumn } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { numberColumn, type Table, tableOf, textColumn, withSourceColumns } from '../table/table';
import { msg } from '../wording/message';
import { t } from '../wording/translate';
import { orderInTime } from './order';
import { encode, type Variable, valuesOf } from './variables';

export interface LabModel {
  inputs: Variable[];
  target: Variable;
  network: Network;
  /** For rows in order of time. It remembers the inputs, and the target up to the row before. */
  memory?: Memory;
}

/** The values of each input, and of the target. */
export interface Rows {
  inputs: Float64Array[];
  target: Float64Array;
}

/** A value further outside its training range than this share of that range is flagged. Chosen by judgement. */
const RANGE_SLACK = 0.1;

function isOutOfRange(value: number, { range }: Variable): boolean {
  if (!range) return false;
  const [low, high] = range;
  return Math.max(low - value, value - high) > RANGE_SLACK * (high - low);
}

/** The encoded inputs. For a time-lagged network, they follow the target of the row before. */
export function signalsOf(
  { inputs, target }: Pick<LabModel, 'inputs' | 'target'>,
  rows: Rows,
  lagged: boolean,
): Columns {
  const signals = inputs.flatMap((input, at) => encode(input, rows.inputs[at]));
  if (!lagged) return signals;
  const earlier = rows.target.map((_, row) => rows.target[row - 1] ?? NaN);
  return [...encode(target, earlier), ...signals];
}

/** One column of numbers, or one of probabilities for each class. */
export function predictRows(model: LabModel, rows: Rows): Columns {
  const { network, memory, target } = model;
  const signals = signalsOf(model, rows, !!memory);
  const outputs = memory
    ? predictTimeLagged({ memory, network }, signals, { steps: indices(rows.target.length), inputs: [], targets: [] })
    : predictNetwork(network, signals);
  if (!target.levels) return [outputs[0].map((output) => target.centre + target.spread * output)];
  if (outputs.length > 1) return asProbabilities(outputs);
  // With two classes, the one output is the chance of the second.
  const [second] = outputs;
  return asProbabilities([second.map((chance) => 1 - Math.max(0, chance)), second]);
}

/** The table's own rows, with the prediction in the first columns. */
export function predictionTable(model: LabModel, reader: TableReader): Table {
  const { table } = reader;
  const kept = new RowSieve(reader).kept();
  const order = model.memory ? orderInTime(reader, kept, true).rows : kept;
  const inputs = model.inputs.map((input) => {
    const values = valuesOf(reader, requireColumn(table, input.name), input);
    reader.find('assumed', msg`${input.name} is missing or new, so it is put at the middle`, (row) =>
      Number.isNaN(values[row]),
    );
    return gather(values, order);
  });
  const target = model.memory
    ? gather(valuesOf(reader, requireColumn(table, model.target.name), model.target), order)
    : new Float64Array(order.length);
  const outputs = predictRows(model, { inputs, target });
  const { levels } = model.target;
  const classes = likeliest(outputs);
  const numbers = outputs.map((column, level) =>
    numberColumn(levels ? `probability_${levels[level]}` : 'predicted', Array.from(column, significant)),
  );
  const inputsWhere = (header: string, test: (value: number, input: Variable) => boolean) =>
    textColumn(header, order.length, (row) =>
      model.inputs.flatMap((input, at) => (test(inputs[at][row], input) ? input.name : [])).join(t` and `),
    );
  const own = [
    ...(levels ? [textColumn('predicted', order.length, (row) => levels[classes[row]])] : []),
    ...numbers,
    inputsWhere('missing', Number.isNaN),
    inputsWhere('out_of_range', isOutOfRange),
  ];
  return tableOf('predictions', '', order.length, withSourceColumns(own, table, order));
}
