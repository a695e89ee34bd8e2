import { sum } from '../../numeric/arrays';
import { dateText } from '../../wording/dates';
import type { Message } from '../../wording/message';
import { counted, msg } from '../../wording/message';
import { fixed, money, percent, rounded } from '../../wording/numbers';
import { t } from '../../wording/translate';
import { distanceText } from '../../wording/units';
import { breakCosts } from '../consequence/prices';
import {
  allCosts,
  BACKTEST_YEARS,
  COST_NAMES,
  type Costs,
  type PlanSettings,
  STRATEGIES,
  type Strategy,
} from '../settings';
import { makePlan, type Plan, type Totals } from './plan';
import type { PlanningBasis } from './planning-inputs';

/** A plan, beside what else could have been done. */
export interface Appraisal {
  settings: PlanSettings;
  costs: Costs;
  /** Whether any unit cost is still a placeholder. */
  placeholders: boolean;
  plan: Plan;
  /** The cost of one break in each pipe. */
  perBreak: Float64Array;
  newRate: number;
  basis: Message[];
  curves: Record<Strategy, Plan['curve']>;
  scenarios: (Totals & { name: string })[];
  /** The recorded breaks that lay on each strategy's pipes, had it been planned at an earlier date. */
  backtest?: { asOf: number; breaks: number; covered: Record<Strategy, number> };
}

export interface Scenario {
  name: string;
  plan: PlanSettings;
}

export function appraise(
  { now, earlier, newRate }: PlanningBasis,
  settings: PlanSettings,
  given: Partial<Costs>,
  scenarios: Scenario[] = [],
): Appraisal {
  const costs = allCosts(given);
  const plan = makePlan(now, settings, costs);
  const each = <Value>(value: (strategy: Strategy) => Value) =>
    Object.fromEntries(STRATEGIES.map((strategy) => [strategy, value(strategy)])) as Record<Strategy, Value>;
  // Pins and exclusions were chosen with hindsight.
  const past = { ...settings, budget: plan.budget, pinned: [], excluded: [] };
  return {
    settings,
    costs,
    placeholders: COST_NAMES.some((name) => given[name] === undefined),
    plan,
    perBreak: breakCosts(now.exposure, costs),
    newRate,
    basis: now.exposure.basis,
    curves: each((strategy) => (strategy === 'model' ? plan : makePlan(now, settings, costs, strategy)).curve),
    scenarios: scenarios.map(({ name, plan: other }) => {
      const { length, cost, breaksAYear, breaksAvoided, costAvoided } = makePlan(now, other, costs);
      return { name, length, cost, breaksAYear, breaksAvoided, costAvoided };
    }),
    backtest: earlier && {
      asOf: earlier.asOf,
      breaks: sum(earlier.laterBreaks),
      covered: each((strategy) =>
        sum(
          makePlan(earlier, past, costs, strategy).packages.flatMap(({ pipes }) =>
            pipes.map((pipe) => earlier.laterBreaks[pipe]),
          ),
        ),
      ),
    },
  };
}

export function planSummary({ plan, settings }: Appraisal, currency: string): string {
  return t`Renewing ${distanceText(plan.length)} in ${counted(plan.packages.length, 'package')} over ${counted(settings.years, 'year')} costs about ${money(plan.cost, currency)}, and avoids about ${rounded(plan.breaksAYear)} breaks a year. If today's rates hold for ${counted(settings.period, 'year')}, that is worth ${money(plan.costAvoided, currency)} now.`;
}

export function planVerdict({ backtest, settings }: Appraisal): string {
  if (!backtest) return t`The records are too short to test the plan on past years.`;
  const { asOf, breaks, covered } = backtest;
  const verdict = t`Made on ${dateText(asOf)}, the same plan would have lain on ${fixed(covered.model)} of the ${fixed(breaks)} breaks of the next ${BACKTEST_YEARS} years (${percent(covered.model / breaks)}). Oldest first would have lain on ${fixed(covered.oldest)}, and most past breaks first on ${fixed(covered['most-breaks'])}.`;
  return settings.objective === 'cost'
    ? `${verdict} ${t`This plan aims at costly breaks, not at their number.`}`
    : verdict;
}

export const PLACEHOLDER_WARNING = msg`Some unit costs are placeholders, so the sums of money are only illustrations.`;
