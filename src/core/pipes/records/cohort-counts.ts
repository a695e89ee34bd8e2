import { YEAR } from '../../calendar';
import { sum, sumBy, tabulate } from '../../numeric/arrays';
import { type Period, totalCounts, totalExposure } from './periods';
import type { Pipes } from './records';

/** Decades are numbered from the 1670s, 30 before time 0. Number 0 also holds the undated pipes. */
const DECADES_BEFORE_1970 = 30;
const DECADES = 64;
/** Each cohort's rate is shrunk toward the network's, as if by this many further breaks. Chosen by judgement. */
const PRIOR_BREAKS = 3;
/** Metres added to each pipe, since short pipes break more for each metre. Chosen by judgement. */
const EXTRA_LENGTH = 10;

/**
 * A rough yearly count of breaks for each pipe, with no model fitted: its length times the recorded rate of its cohort,
 * which is the pipes of its material and decade. The rate is the posterior mean under a gamma prior.
 */
export function cohortCounts({ length, installed, material }: Pipes, years: Period[]): Float64Array {
  const cohortOf = tabulate(Int32Array, length.length, (pipe) => {
    const decade = Math.floor(installed[pipe] / YEAR / 10) + DECADES_BEFORE_1970;
    return (material.codes[pipe] + 1) * DECADES + (decade || 0);
  });
  const counts = totalCounts(years, length.length);
  const metreYears = totalExposure(years, length.length).map((span, pipe) => span * length[pipe]);
  const networkRate = sum(counts) / sum(metreYears);
  const cohortCount = (material.labels.length + 1) * DECADES;
  const cohortBreaks = sumBy(cohortOf, cohortCount, counts);
  const cohortMetreYears = sumBy(cohortOf, cohortCount, metreYears);
  return length.map((metres, pipe) => {
    const breaks = cohortBreaks[cohortOf[pipe]] + PRIOR_BREAKS;
    const exposure = cohortMetreYears[cohortOf[pipe]] + PRIOR_BREAKS / networkRate;
    return ((metres + EXTRA_LENGTH) * breaks) / exposure;
  });
}
