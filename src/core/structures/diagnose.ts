import { InputError } from '../errors';
import { predictNetwork } from '../learn/propagation';
import type { Training, TrainingOptions } from '../learn/train';
import { sum } from '../numeric/arrays';
import { Random } from '../numeric/random';
import type { Runner } from '../runner';
import { figure, msg } from '../wording/message';
import { type Calibration, calibrate } from './calibrate';
import { type DamageCase, damageCases, LOSS_RANGE, spreadOf } from './cases';
import type { Measured } from './measured';
import { ModalModel } from './modes';
import { examplesFor, networkInput, simulateMeasurements, trainElement } from './networks';
import { elementCount, type Structure } from './structure';

export interface Finding {
  label: string;
  damaged: boolean;
  /** That there is any damage. */
  probability: number;
  /** Whether any simulated state, damaged or not, explains the measurement. */
  fits: boolean;
  /** Every element of a damaged structure, likeliest first and counted from 1, with its loss if it is the one. */
  candidates: { element: number; loss: number; probability: number }[];
  /** The elements that the frequencies leave open. */
  alternatives: number[];
  /** As shares of the intact frequencies. */
  shifts: number[];
}

export interface Diagnosis {
  structure: Structure;
  modeNames: string[];
  intact: number[];
  calibration: Calibration;
  results: Finding[];
  trainings: Training[];
  /** The networks alone, on fresh simulations of one damaged element. */
  test: { brier: number; located: number; lossError: number };
}

export interface DiagnosisOptions extends Pick<TrainingOptions, 'trainer' | 'seconds'> {
  seed: number;
}

const ROWS = { training: 4000, validation: 1500, test: 1500 };
const MOST_RECORDS = 20_000;
/** An element is an alternative if it has this share of the likeliest one's probability. */
const ALTERNATIVE = 0.1;
/** Degrees of freedom of the errors' Student distribution. Real structures stray further than a normal one allows. */
const TAILS = 8;

/** The 99.9% point of chi-squared (Wilson and Hilferty). */
export function chiSquaredLimit(freedom: number): number {
  return freedom * (1 - 2 / (9 * freedom) + 3.09 * Math.sqrt(2 / (9 * freedom))) ** 3;
}

/** Bayes's rule over the simulated cases. The elements' figures suppose that there is damage. */
function matchCases(shifts: number[], cases: DamageCase[], spreads: number[], elements: number) {
  const known = shifts.filter((shift) => !Number.isNaN(shift)).length;
  const [chances, losses] = [new Float64Array(elements), new Float64Array(elements)];
  let [intact, damaged, closest] = [0, 0, Infinity];
  cases.forEach(({ damage, prior, shifts: expected }, at) => {
    const misfit = shifts.reduce(
      (total, shift, mode) => total + (((shift - expected[mode]) / spreads[at]) ** 2 || 0),
      0,
    );
    const weight = (prior * (1 + misfit / TAILS) ** (-(TAILS + known) / 2)) / spreads[at] ** known;
    closest = Math.min(closest, misfit);
    if (damage.length === 0) intact += weight;
    else damaged += weight;
    for (const { element, loss } of damage) {
      chances[element] += weight;
      losses[element] += weight * loss;
    }
  });
  const [chance, loss] = [chances, losses].map((totals) => totals.map((total) => total / damaged));
  return { probability: damaged / (damaged + intact), fits: closest <= chiSquaredLimit(known), chance, loss };
}

/** The first row is the intact state. Each element's figures are the mean of its network's and of those from the cases directly. */
export async function diagnose(
  structure: Structure,
  measured: Measured,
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
  const elements = Array.from({ length: elementCount(structure) }, (_, element) => element);
  const intact = modes.map(({ hertz }) => hertz[0]);
  const calibration = calibrate(
    new ModalModel(structure),
    elements.length,
    modes.map(({ number }) => number),
    intact,
  );
  const cases = await damageCases(structure, calibration, options.seed, runner);
  const random = new Random(options.seed, 2);
  const [training, validation] = [ROWS.training, ROWS.validation].map((count) =>
    simulateMeasurements(cases, structure, count, random),
  );
  const { seed, trainer, seconds } = options;
  const trainings = await runner.map(
    trainElement,
    elements.map((element) => ({
      seed,
      trainer,
      seconds,
      element,
      training: examplesFor(training, element),
      validation: examplesFor(validation, element),
    })),
    msg`Training`,
  );

  const test = simulateMeasurements(
    cases.filter(({ damage }) => damage.length < 2),
    structure,
    ROWS.test,
    random,
  );
  const tested = trainings.map(({ network }) => predictNetwork(network, test.inputs));
  const scores = test.cases.map(({ damage: [{ element, loss }] }, row) => ({
    brier: sum(tested.map(([chance], other) => (chance[row] - Number(other === element)) ** 2)),
    located: Number(tested.every(([chance]) => chance[row] <= tested[element][0][row])),
    lossError: Math.abs(lossGiven(tested[element][1][row], tested[element][0][row]) - loss),
  }));
  const meanOf = (score: keyof Diagnosis['test']) => sum(scores.map((one) => one[score])) / scores.length;

  const logShifts = modes.map(({ hertz }) => hertz.map((value) => Math.log(value / hertz[0])));
  const outputs = trainings.map(({ network }) =>
    predictNetwork(
      network,
      logShifts.map((column) => Float32Array.from(column, (shift) => networkInput(shift) || 0)),
    ),
  );
  const spreads = cases.map((one) => spreadOf(one, structure));
  const results = labels.map((label, row): Finding => {
    const shifts = logShifts.map((column) => column[row]);
    const { probability, fits, chance, loss } = matchCases(shifts, cases, spreads, elements.length);
    // The networks need every frequency, and know nothing of states unlike those that they were shown.
    const share = fits && !shifts.some(Number.isNaN) ? 0.5 : 0;
    const damaged = probability > 0.5 && sum(shifts.map((shift) => shift || 0)) < 0;
    const candidates = (damaged ? elements : [])
      .map((element) => {
        const [here, lost] = [chance, loss].map(
          (direct, output) => (1 - share) * direct[element] + share * outputs[element][output][row],
        );
        return { element: element + 1, loss: lossGiven(lost, here), probability: probability * here };
      })
      .sort((a, b) => b.probability - a.probability);
    const alternatives = candidates
      .filter((one) => one.probability >= ALTERNATIVE * candidates[0].probability)
      .map(({ element }) => element);
    return { label, damaged, probability, fits, candidates, alternatives, shifts: shifts.map(Math.expm1) };
  });
  return {
    structure,
    modeNames: modes.map(({ name }) => name),
    intact,
    calibration,
    results,
    trainings,
    test: { brier: meanOf('brier'), located: meanOf('located'), lossError: meanOf('lossError') },
  };
}

function lossGiven(expectedLoss: number, chance: number): number {
  return Math.max(LOSS_RANGE[0], Math.min(LOSS_RANGE[1], expectedLoss / chance || 0));
}
