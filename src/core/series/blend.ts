import { sum } from '../numeric/arrays';

export const MEMBERS = ['ridge', 'boosting', 'tlnn', 'persistence', 'seasonal'] as const;
export type Members = Record<(typeof MEMBERS)[number], Float64Array>;

/**
 * The votes that each of `MEMBERS` starts with, so that one validation period cannot stake everything on one model, and
 * the votes that validation then adds. Both were chosen by judgement, and give each side an equal say.
 */
const FIRST_VOTES = [3, 3, 1, 0, 0];
const MORE_VOTES = 7;
/** Positions in `MEMBERS`. */
const LEARNED = [0, 1, 2];
const BASELINES = [3, 4];

export function mix(members: Members, shares: number[]): Float64Array {
  const mixed = new Float64Array(members.ridge.length);
  MEMBERS.forEach((name, member) => {
    const share = shares[member];
    const values = members[name];
    if (share === 0) return;
    for (let at = 0; at < mixed.length; at++) mixed[at] += share * values[at];
  });
  return mixed;
}

/**
 * Ensemble selection with replacement (Caruana, Niculescu-Mizil, Crew and Ksikes 2004): each further vote goes to
 * whichever learned model most lowers the mean absolute error. A baseline takes over if it beats the result, as on a
 * series that repeats exactly.
 */
export function blendShares(members: Members, actual: Float64Array): number[] {
  const sharesOf = (votes: number[]) => votes.map((vote) => vote / sum(votes));
  const best = (options: number[][]) => {
    const errors = options.map((votes) => {
      const mixed = mix(members, sharesOf(votes));
      let total = 0;
      for (let at = 0; at < mixed.length; at++) total += Math.abs(mixed[at] - actual[at]);
      return total;
    });
    return options[errors.indexOf(Math.min(...errors))];
  };
  let votes = FIRST_VOTES;
  for (let round = 0; round < MORE_VOTES; round++)
    votes = best(LEARNED.map((member) => votes.with(member, votes[member] + 1)));
  const baselines = BASELINES.map((baseline) => MEMBERS.map((_, member) => Number(member === baseline)));
  return sharesOf(best([votes, ...baselines]));
}
