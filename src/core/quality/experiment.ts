import { InputError } from '../errors';
import { asProbabilities, type ClassScores, oneHot, scoreClasses } from '../learn/classes';
import { takeExamples } from '../learn/examples';
import { predictNetwork } from '../learn/propagation';
import { applyScales, standardScale } from '../learn/scaling';
import { gather, indicesWhere } from '../numeric/arrays';
import { Random } from '../numeric/random';
import { msg } from '../wording/message';
import { gradeDays } from './days';
import { BACTERIA, type QualityLog } from './log';
import { NETWORK_NAMES, type NetworkName } from './model-names';
import { elmSize, fitGradeNetwork } from './networks';
import type { QualitySettings } from './settings';
import { standardsBySite } from './site-standards';
import { gradeCount } from './standards';

export interface Experiment {
  inputs: string[];
  trainingRows: number;
  testRows: number;
  /** An ELM has no epochs, so its curve is of training error by hidden size. */
  networks: { name: NetworkName; scores: ClassScores; milliseconds: number; curve: { x: number[]; y: number[] } }[];
}

const [LEAST_ROWS, MOST_ROWS] = [20, 5000];

/** The paper's own comparison: the same day's inputs, and a random 70/30 split. It shows how well each network copies the rule, and predicts nothing. */
export function paperExperiment(log: QualityLog, settings: QualitySettings): Experiment {
  const standards = standardsBySite(log, { ...settings, siteStandards: {} });
  const { days } = gradeDays(log, standards, 'mean');
  const rows = new Random(settings.seed)
    .shuffle(indicesWhere(days.grade.length, (row) => days.grade[row] > 0))
    .slice(0, MOST_ROWS);
  if (rows.length < LEAST_ROWS)
    throw new InputError(msg`Only ${rows.length} days have a grade; the experiment needs ${LEAST_ROWS}.`);
  const [training, test] = [
    rows.subarray(0, Math.round(0.7 * rows.length)),
    rows.subarray(Math.round(0.7 * rows.length)),
  ];
  const used = days.indicators.filter(
    ({ key, mean }) =>
      !BACTERIA.includes(key) && training.filter((row) => !Number.isNaN(mean[row])).length > training.length / 2,
  );
  const columns = used.map(({ mean }) => new Float32Array(mean));
  const classes = Int32Array.from(days.grade, (grade) => grade - 1);
  const all = {
    inputs: applyScales(
      columns,
      columns.map((column) => standardScale(gather(column, training))),
    ),
    targets: oneHot(classes, gradeCount(standards[0])),
  };
  const [learned, held] = [training, test].map((part) => takeExamples(all, part));
  const networks = NETWORK_NAMES.map((name) => {
    const sizes = [0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1].map((share) => Math.ceil(share * elmSize(training.length)));
    const errorAt = (hidden: number) =>
      scoreClasses(
        predictNetwork(fitGradeNetwork(name, learned, settings.seed, hidden).network, learned.inputs),
        gather(classes, training),
      ).brier;
    const bySize = name === 'bp' ? undefined : { x: sizes, y: sizes.map(errorAt) };
    const start = performance.now();
    const { network, errors = [] } = fitGradeNetwork(name, learned, settings.seed);
    const milliseconds = performance.now() - start;
    return {
      name,
      milliseconds,
      scores: scoreClasses(asProbabilities(predictNetwork(network, held.inputs)), gather(classes, test)),
      curve: bySize ?? { x: errors.map((_, epoch) => epoch), y: errors },
    };
  });
  return { inputs: used.map(({ name }) => name), trainingRows: training.length, testRows: test.length, networks };
}
