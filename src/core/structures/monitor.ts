import { inverse, Matrix } from 'ml-matrix';
import { InputError } from '../errors';
import { msg } from '../wording/message';
import { chiSquaredLimit } from './diagnose';
import type { Measured } from './measured';

export interface Monitoring extends Measured {
  healthy: number;
  /** Each record's Mahalanobis distance from the healthy state; NaN if it lacks a frequency. */
  distances: Float64Array;
  limit: number;
}

/** A variance added to each log frequency, since one that was rounded may never have varied. */
const LEAST_VARIANCE = 1e-7;

function distanceFrom(records: number[][]): (record: number[]) => number {
  const data = new Matrix(records);
  const centre = data.mean('column');
  data.subRowVector(centre);
  const precision = inverse(
    data
      .transpose()
      .mmul(data)
      .div(records.length - 1)
      .add(Matrix.eye(centre.length).mul(LEAST_VARIANCE)),
  ).to2DArray();
  return (record) => {
    const off = record.map((value, mode) => value - centre[mode]);
    return Math.sqrt(
      precision.reduce(
        (total, row, i) => total + off[i] * row.reduce((inner, value, j) => inner + value * off[j], 0),
        0,
      ),
    );
  };
}

/**
 * Learns the healthy state from the first records, with the ways in which its frequencies move together. The limit is
 * Hotelling's for a new record at 99.9%, by Bartlett's approximation.
 */
export function monitor(measured: Measured, healthy = Math.floor(measured.labels.length / 2)): Monitoring {
  const { labels, modes } = measured;
  const records = labels.map((_, row) => modes.map(({ hertz }) => Math.log(hertz[row])));
  const learned = records.slice(0, healthy).filter((record) => !record.some(Number.isNaN));
  const least = 4 * (modes.length + 1);
  if (healthy > labels.length)
    throw new InputError(msg`There are only ${labels.length} records, so ${healthy} cannot be healthy.`);
  if (learned.length < least)
    throw new InputError(
      msg`Learning the healthy state of ${modes.length} frequencies takes at least ${least} complete records; there are ${learned.length}.`,
    );
  const n = learned.length;
  const limit = Math.sqrt(((n * n - 1) / n) * Math.expm1(chiSquaredLimit(modes.length) / (n - 1 - modes.length / 2)));
  return { ...measured, healthy, distances: Float64Array.from(records, distanceFrom(learned)), limit };
}
