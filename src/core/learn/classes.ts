import { sum, tabulate } from '../numeric/arrays';
import type { Columns } from './examples';

export interface ClassScores {
  accuracy: number;
  /** The mean F1 score of the classes that occur or are predicted. */
  macroF1: number;
  /** The mean over rows of the summed squared errors of the probabilities. */
  brier: number;
  /** Counts of rows, indexed by the actual class and then the predicted one. */
  confusion: number[][];
  precision: number[];
  recall: number[];
}

/** No class is ruled out altogether. Chosen by judgement. */
const LEAST_PROBABILITY = 0.002;

/** A column of 0 and 1 for each class. Classes are numbered from 0. */
export function oneHot(classes: ArrayLike<number>, count: number): Columns {
  return Array.from({ length: count }, (_, level) =>
    tabulate(Float32Array, classes.length, (row) => Number(classes[row] === level)),
  );
}

/** Least squares on one-hot targets estimates probabilities, but does not keep them within bounds. This clips and rescales them. */
export function asProbabilities(outputs: Columns): Columns {
  const floored = outputs.map((column) => column.map((output) => Math.max(LEAST_PROBABILITY, output || 0)));
  const totals = floored[0].map((_, row) => floored.reduce((total, column) => total + column[row], 0));
  return floored.map((column) => column.map((output, row) => output / totals[row]));
}

export function likeliest(probabilities: Columns): Int32Array {
  return tabulate(Int32Array, probabilities[0].length, (row) =>
    probabilities.reduce((best, column, level) => (column[row] > probabilities[best][row] ? level : best), 0),
  );
}

/** Each row's term of the Brier score (Brier 1950): the summed squared errors of its probabilities. */
export function brierErrors(probabilities: Columns, actual: ArrayLike<number>): Float64Array {
  return tabulate(Float64Array, actual.length, (row) =>
    probabilities.reduce((total, column, level) => total + (column[row] - Number(actual[row] === level)) ** 2, 0),
  );
}

export function scoreClasses(
  probabilities: Columns,
  actual: ArrayLike<number>,
  predicted: ArrayLike<number> = likeliest(probabilities),
): ClassScores {
  const confusion = probabilities.map(() => probabilities.map(() => 0));
  for (let row = 0; row < actual.length; row++) confusion[actual[row]][predicted[row]]++;
  const correct = confusion.map((counts, level) => counts[level]);
  const actualCounts = confusion.map(sum);
  const predictedCounts = confusion.map((_, level) => sum(confusion.map((counts) => counts[level])));
  const f1 = correct
    .map((count, level) => (2 * count) / (actualCounts[level] + predictedCounts[level]))
    .filter((value) => !Number.isNaN(value));
  return {
    accuracy: sum(correct) / actual.length,
    macroF1: sum(f1) / f1.length,
    brier: sum(brierErrors(probabilities, actual)) / actual.length,
    confusion,
    precision: correct.map((count, level) => count / predictedCounts[level]),
    recall: correct.map((count, level) => count / actualCounts[level]),
  };
}
