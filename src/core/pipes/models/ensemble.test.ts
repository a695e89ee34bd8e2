import { expect, test } from 'vitest';
import { sum } from '../../numeric/arrays';
import type { Runner } from '../../runner';
import { fitEnsembles } from './ensemble';
import { MODEL_NAMES, modelNamed } from './list';
import type { MemberJob } from './members';

/** Each job that fitting every model would queue, as its kind, its seed and where its validation fold starts. */
async function jobsFor(breakCount: number) {
  let jobs: MemberJob[] = [];
  const runner: Runner = {
    report: () => {},
    map: async (_task, inputs) => {
      jobs = inputs as MemberJob[];
      return [];
    },
  };
  const ensembles = (['blend', 'glm', 'ann', 'boosting'] as const).map((name) => modelNamed(name).members(breakCount));
  const data = { examples: { inputs: [], targets: [] }, foldDraw: new Float32Array(), breakCount };
  await fitEnsembles(ensembles, data, { loss: 'poisson', seed: 1 }, runner);
  return jobs.map(({ kind, options, validation }) => [kind, options.seed, validation?.from]);
}

test.each(MODEL_NAMES)("the shares of %s's members add up to 1", (name) => {
  for (const breakCount of [1, 30, 300, 1e6]) {
    const groups = modelNamed(name).members(breakCount);
    expect(sum(groups.map(({ share }) => share))).toBeCloseTo(1, 12);
  }
});

test('a member that models share is fitted once, with its own seed and fold', async () => {
  expect(await jobsFor(300)).toEqual([
    ['ann', 5, 0],
    ['ann', 6, 0.2],
    ['ann', 7, 0.4],
    ['ann', 8, 0.6],
    ['boosting', 5, 0.4],
    ['boosting', 6, 0.6],
    ['boosting', 7, 0.8],
    ['boosting', 8, 0],
    ['glm', 5, undefined],
  ]);
});

test('with under 30 breaks no pipes are held out', async () => {
  expect((await jobsFor(29)).filter(([, , from]) => from !== undefined)).toEqual([]);
});
