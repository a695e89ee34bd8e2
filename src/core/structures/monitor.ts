import { inverse, Matrix } from 'ml-matrix';
import { InputError } from '../errors';
import { msg } from '../wording/message';
import { chiSquaredLimit } from './chi-squared';
import type { FrequencyRecords } from './measured';

export interface Monitoring extends FrequencyRecords {
  /** How many of the first records were taken to be healthy. */
  healthy: number;
  /** Each record's Mahalanobis distance from the healthy state; NaN if it lacks a frequency. */
  distances: Float64Array;
  limit: number;
}

// Both were chosen by judgement.
/** A variance added to each log frequency, since one that was rounded may never have varied. */
const LEAST_VARIANCE = 1e-7;
/** A covariance needs one more record than there are frequencies. A steady one is taken to need this many times that. */
const RECORDS_FACTOR = 4;

/** Unless the user says otherwise, the first half of the records are taken to be healthy. */
export function defaultHealthy(records: number): number {
  return Math.floor(records / 2);
}

/** A record that lacks a frequency is never flagged. */
export function isFlagged({ distances, limit }: Pick<Monitoring, 'distances' | 'limit'>, row: number): boolean {
  return distances[row] > limit;
}

/** The labels of the flagged records that come after the healthy ones. */
export function flaggedRecords(monitoring: Monitoring): string[] {
  return monitoring.labels.filter((_, row) => row >= monitoring.healthy && isFlagged(monitoring, row));
}

/** Gives the function that measures the Mahalanobis distance of a record from these. */
function distanceFrom(records: number[][]): (record: number[]) => number {
  const data = new Matrix(records);
  const centre = data.mean('column');
  data.subRowVector(centre);
  const covariance = data
    .transpose()
    .mmul(data)
    .div(records.length - 1)
    .add(Matrix.eye(centre.length).mul(LEAST_VARIANCE));
  const precision = inverse(covariance).to2DArray();
  const dot = (a: number[], b: number[]) => a.reduce((total, value, at) => total + value * b[at], 0);
  return (record) => {
    const deviation = record.map((value, mode) => value - centre[mode]);
    const weighted = precision.map((row) => dot(row, deviation));
    return Math.sqrt(dot(deviation, weighted));
  };
}

/** The distance that a new healthy record passes once in 1,000: Hotelling's T² limit, by Bartlett's approximation. */
function hotellingLimit(records: number, modes: number): number {
  const scale = (records * records - 1) / records;
  return Math.sqrt(scale * Math.expm1(chiSquaredLimit(modes) / (records - 1 - modes / 2)));
}

/**
 * Hotelling's T² control chart on the log frequencies. It learns the healthy state from the first records, with the ways
 * in which its frequencies move together.
 */
export function monitor(measured: FrequencyRecords, healthy = defaultHealthy(measured.labels.length)): Monitoring {
  const { labels, modes } = measured;
  const records = labels.map((_, row) => modes.map(({ hertz }) => Math.log(hertz[row])));
  const learned = records.slice(0, healthy).filter((record) => !record.some(Number.isNaN));
  const least = RECORDS_FACTOR * (modes.length + 1);
  if (healthy > labels.length)
    throw new InputError(msg`There are only ${labels.length} records, so ${healthy} cannot be healthy.`);
  if (learned.length < least)
    throw new InputError(
      msg`Learning the healthy state of ${modes.length} frequencies takes at least ${least} complete records; there are ${learned.length}.`,
    );
  const limit = hotellingLimit(learned.length, modes.length);
  return { ...measured, healthy, distances: Float64Array.from(records, distanceFrom(learned)), limit };
}
