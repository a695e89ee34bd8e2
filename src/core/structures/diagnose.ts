import { InputError } from '../errors';
import type { Training, TrainingOptions } from '../learn/train';
import { sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Runner } from '../runner';
import { figure, msg } from '../wording/message';
import { type Calibration, calibrate } from './calibrate';
import { type DamageCase, damageCases, lossIfDamaged, spreadOf } from './cases';
import type { FrequencyRecords } from './measured';
import { ModalModel } from './modes';
import {
  type ElementOutputs,
  examplesFor,
  type NetworkScores,
  networkInput,
  predictElements,
  scoreNetworks,
  simulateMeasurements,
  trainElement,
} from './networks';
import { type Posterior, posteriorOf } from './posterior';
import { elementCount, type Structure } from './structure';

export interface RecordDiagnosis {
  label: string;
  damaged: boolean;
  /** The probability that there is any damage. */
  probability: number;
  /** Whether any simulated state, damaged or not, explains the measurement. */
  fits: boolean;
  /** Every element of a damaged structure, likeliest first and counted from 1, with its loss if it is the one. */
  candidates: { element: number; loss: number; probability: number }[];
  /** The elements that the frequencies leave open. */
  alternatives: number[];
  /** The change in each frequency, as a share of the intact one. */
  shifts: number[];
}

export interface Diagnosis {
  structure: Structure;
  modeNames: string[];
  intact: number[];
  calibration: Calibration;
  results: RecordDiagnosis[];
  trainings: Training[];
  /** How the networks alone do, on new simulations of one damaged element. */
  test: NetworkScores;
}

export interface DiagnosisOptions extends Pick<TrainingOptions, 'trainer' | 'seconds'> {
  seed: number;
}

// These were chosen by judgement.
/** How many noisy measurements to simulate. */
const ROWS = { training: 4000, validation: 1500, test: 1500 };
/** Each record is compared with every case, so this bounds the time taken. */
const MOST_RECORDS = 20_000;
/** An element is an alternative if it has this share of the likeliest one's probability. */
const ALTERNATIVE = 0.1;
/** The networks and Bayes's rule have an equal say. */
const NETWORK_SHARE = 0.5;

/** `shifts` are logs, and `row` is the record's place in the networks' outputs. */
function findingOf(
  label: string,
  shifts: number[],
  posterior: Posterior,
  outputs: ElementOutputs[],
  row: number,
): RecordDiagnosis {
  const { probability, fits } = posterior;
  // Damage can only lower frequencies, so a net rise is something else.
  const damaged = probability > 0.5 && sum(shifts.map((shift) => shift || 0)) < 0;
  // The networks need every frequency, and know nothing of states unlike those that they were shown.
  const share = fits && !shifts.some(Number.isNaN) ? NETWORK_SHARE : 0;
  const mixed = (byBayes: number, byNetwork: number) => (1 - share) * byBayes + share * byNetwork;
  const candidates = (damaged ? outputs : [])
    .map((network, element) => {
      const chance = mixed(posterior.chance[element], network.chance[row]);
      const expectedLoss = mixed(posterior.expectedLoss[element], network.expectedLoss[row]);
      return { element: element + 1, loss: lossIfDamaged(expectedLoss, chance), probability: probability * chance };
    })
    .sort((a, b) => b.probability - a.probability);
  const alternatives = candidates
    .filter((one) => one.probability >= ALTERNATIVE * candidates[0].probability)
    .map(({ element }) => element);
  return { label, damaged, probability, fits, candidates, alternatives, shifts: shifts.map(Math.expm1) };
}

async function trainNetworks(
  structure: Structure,
  cases: DamageCase[],
  { seed, trainer, seconds }: DiagnosisOptions,
  runner: Runner,
): Promise<Pick<Diagnosis, 'trainings' | 'test'>> {
  const random = new Random(seed, 2);
  const training = simulateMeasurements(cases, structure, ROWS.training, random);
  const validation = simulateMeasurements(cases, structure, ROWS.validation, random);
  const jobs = Array.from({ length: elementCount(structure) }, (_, element) => ({
    seed,
    trainer,
    seconds,
    element,
    training: examplesFor(training, element),
    validation: examplesFor(validation, element),
  }));
  const trainings = await runner.map(trainElement, jobs, msg`Training`);
  const withoutPairs = cases.filter(({ damage }) => damage.length < 2);
  const test = simulateMeasurements(withoutPairs, structure, ROWS.test, random);
  return { trainings, test: scoreNetworks(trainings, test) };
}

/**
 * Locates damage from shifts in natural frequencies, against the first row, which is the intact state. Each element's
 * figures are the mean of its network's and of those from Bayes's rule over the simulated cases.
 */
export async function diagnose(
  structure: Structure,
  measured: FrequencyRecords,
  options: DiagnosisOptions,
  runner: Runner,
): Promise<Diagnosis> {
  const { modes, labels } = measured;
  const lacking = modes.find(({ hertz }) => Number.isNaN(hertz[0]));
  if (lacking)
    throw new InputError(
      msg`The first row is the intact state, and it has no ${lacking.name}. Fill that in, or remove the column.`,
    );
  if (labels.length > MOST_RECORDS)
    throw new InputError(msg`There are more than the limit of ${figure(MOST_RECORDS)} records.`);
  const elements = elementCount(structure);
  const intact = modes.map(({ hertz }) => hertz[0]);
  const numbers = modes.map(({ number }) => number);
  const calibration = calibrate(new ModalModel(structure), elements, numbers, intact);
  const cases = await damageCases(structure, calibration, options.seed, runner);
  const { trainings, test } = await trainNetworks(structure, cases, options, runner);

  const logShifts = modes.map(({ hertz }) => hertz.map((value) => Math.log(value / hertz[0])));
  const inputs = logShifts.map((column) => Float32Array.from(column, (shift) => networkInput(shift) || 0));
  const outputs = predictElements(trainings, inputs);
  const spreads = cases.map((one) => spreadOf(one, structure));
  const results = labels.map((label, row) => {
    const shifts = logShifts.map((column) => column[row]);
    return findingOf(label, shifts, posteriorOf(shifts, cases, spreads, elements), outputs, row);
  });
  return { structure, modeNames: modes.map(({ name }) => name), intact, calibration, results, trainings, test };
}
