import type { Examples } from '../../learn/examples';
import type { Runner } from '../../runner';
import { msg } from '../../wording/message';
import { LEAST_BREAKS_TO_VALIDATE, type MemberGroup } from './definition';
import { type FittedMember, fitMember, type MemberJob } from './members';

/** What every member is trained on. */
export interface TrainingData {
  examples: Examples;
  /** For each example, the number that decides its fold: see `Sample.foldDraw`. */
  foldDraw: Float32Array;
  breakCount: number;
}

export interface WeightedMember extends FittedMember {
  weight: number;
}

/** A member that stops early is validated on a fifth of the pipes, as in the usual five-fold split. */
const FOLDS = 5;

/** Members of two groups are the same fit if they have the same learner, folds and place in the group. */
function memberKey({ kind, firstFold }: MemberGroup, index: number): string {
  return `${kind} ${firstFold} ${index}`;
}

function memberJob(
  { kind, firstFold }: MemberGroup,
  index: number,
  { examples, foldDraw, breakCount }: TrainingData,
  options: MemberJob['options'],
): MemberJob {
  const job = { kind, examples, number: index + 1, options: { ...options, seed: options.seed * FOLDS + index } };
  if (firstFold === undefined || breakCount < LEAST_BREAKS_TO_VALIDATE) return job;
  const fold = (firstFold + index) % FOLDS;
  return { ...job, validation: { foldDraw, from: fold / FOLDS, to: (fold + 1) / FOLDS } };
}

/** Fits the members of each ensemble. One that several ensembles have in common is fitted once, and shared. */
export async function fitEnsembles(
  ensembles: MemberGroup[][],
  data: TrainingData,
  options: MemberJob['options'],
  runner: Runner,
): Promise<WeightedMember[][]> {
  const groups = ensembles.flat();
  const jobs = new Map<string, MemberJob>();
  // Jobs are queued a learner at a time, so that those which run side by side take about as long.
  for (const kind of new Set(groups.map((group) => group.kind))) {
    for (const group of groups.filter((other) => other.kind === kind)) {
      for (let index = 0; index < group.count; index++)
        jobs.set(memberKey(group, index), memberJob(group, index, data, options));
    }
  }
  const keys = [...jobs.keys()];
  const fitted = await runner.map(fitMember, [...jobs.values()], msg`Training`);
  const fittedMembers = (group: MemberGroup) =>
    Array.from({ length: group.count }, (_, index) => ({
      ...fitted[keys.indexOf(memberKey(group, index))],
      weight: group.share / group.count,
    }));
  return ensembles.map((ensemble) => ensemble.flatMap(fittedMembers));
}
