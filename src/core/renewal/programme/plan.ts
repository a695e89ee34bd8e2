import { InputError } from '../../errors';
import { sum } from '../../numeric/arrays';
import { keyOf } from '../../table/text';
import type { Message } from '../../wording/message';
import { counted, msg } from '../../wording/message';
import { breakCosts, renewalCosts } from '../consequence/prices';
import type { Costs, PlanSettings, Strategy } from '../settings';
import { type Bundle, buildPackages, bundleOf, type PackageRules } from './packages';
import type { PlanningInputs } from './planning-inputs';
import { schedule } from './schedule';

export interface Totals {
  length: number;
  cost: number;
  /** Each year once it is built; over the period; and the discounted cost of the latter. */
  breaksAYear: number;
  breaksAvoided: number;
  costAvoided: number;
}

export interface Package extends Totals {
  pipes: number[];
  /** From 1. */
  year: number;
  pinned: boolean;
}

export interface Plan extends Totals {
  /** For each year, in the settings' unit. */
  budget: number;
  packages: Package[];
  /** Breaks avoided each year against the budget spent, going down every package in order. */
  curve: { x: number[]; y: number[] };
  notes: Message[];
}

const CURVE_REACH = 3;
const CURVE_POINTS = 150;

interface Candidates {
  pinned: Bundle[];
  free: Bundle[];
  perBreak: Float64Array;
  renewal: Float64Array;
}

// Packages do not depend on the budget, so changing that only chooses among them again.
const built = new WeakMap<PlanningInputs, Map<string, Candidates>>();
const MOST_KEPT = 12;

function candidatesFor(inputs: PlanningInputs, strategy: Strategy, settings: PlanSettings, costs: Costs): Candidates {
  const { unit, objective, least, most, pinned, excluded } = settings;
  const key = JSON.stringify([strategy, unit, objective, least, most, pinned, excluded, costs]);
  const known = built.get(inputs) ?? new Map<string, Candidates>();
  if (!known.has(key)) {
    const { length, avoidable, exposure, ids } = inputs;
    const [perBreak, renewal] = [breakCosts(exposure, costs), renewalCosts(exposure, length, costs)];
    const value = {
      model: objective === 'cost' ? avoidable.map((breaks, pipe) => breaks * perBreak[pipe]) : avoidable,
      oldest: inputs.age.map((age, pipe) => age * length[pipe]),
      'most-breaks': inputs.pastBreaks,
    }[strategy];
    const rules: PackageRules = {
      length,
      value,
      least,
      most,
      weight: unit === 'km' ? length.map((metres) => metres / 1000) : renewal,
      setup: unit === 'km' ? 0 : costs.setup,
    };
    const taken = new Uint8Array(length.length);
    const places = new Map(pinned.length + excluded.length > 0 ? ids.map((id, pipe) => [keyOf(id), pipe]) : []);
    const take = (named: string[]) =>
      named.flatMap((id) => places.get(keyOf(id)) ?? []).filter((pipe) => !taken[pipe]++);
    take(excluded);
    const fixed = pinned
      .map(take)
      .filter((pipes) => pipes.length > 0)
      .map((pipes) => bundleOf(pipes, rules));
    if (known.size >= MOST_KEPT) known.clear();
    built.set(
      inputs,
      known.set(key, { pinned: fixed, free: buildPackages(inputs.adjacency, rules, taken), perBreak, renewal }),
    );
  }
  return known.get(key) as Candidates;
}

/** For a pipe renewed at the start of each year of the plan: the years of benefit that are left, and their present value. */
export function yearWorths({ years, period, discount }: PlanSettings): { plain: number; discounted: number }[] {
  return Array.from({ length: years }, (_, first) => ({
    plain: period - first,
    discounted: sum(
      Array.from({ length: period - first }, (_one, later) => (1 + discount / 100) ** -(first + later + 0.5)),
    ),
  }));
}

function totalsOf(packages: Totals[]): Totals {
  const total = (what: keyof Totals) => sum(packages.map((one) => one[what]));
  return {
    length: total('length'),
    cost: total('cost'),
    breaksAYear: total('breaksAYear'),
    breaksAvoided: total('breaksAvoided'),
    costAvoided: total('costAvoided'),
  };
}

/** A baseline `strategy` follows the same rules, and only values the pipes differently. */
export function makePlan(
  inputs: PlanningInputs,
  settings: PlanSettings,
  costs: Costs,
  strategy: Strategy = 'model',
): Plan {
  const { years, period, least, most, unit, objective } = settings;
  if (least > most) throw new InputError(msg`A package's least length is above its greatest.`);
  if (years > period) throw new InputError(msg`The plan is longer than the period over which its benefits count.`);
  if (unit === 'money' && !(costs.renewal_per_m + costs.renewal_per_m_mm > 0))
    throw new InputError(msg`A budget in money needs a cost of renewal above zero.`);
  const { pinned, free, perBreak, renewal } = candidatesFor(inputs, strategy, settings, costs);
  const budget =
    settings.budget ?? Number(((unit === 'km' ? sum(inputs.length) / 1000 : sum(renewal)) / 100).toPrecision(2));
  const worths = yearWorths(settings);
  // A hair under, so that no order of adding up the costs can pass the budget.
  const room = worths.map(() => budget * (1 - 1e-12));
  const pinnedYears = pinned.map(({ weight }) => {
    const year = room.findIndex((left) => weight <= left);
    if (year >= 0) room[year] -= weight;
    return year;
  });
  const chosen = [
    ...pinnedYears,
    ...schedule(
      free,
      room,
      worths.map((worth) => (objective === 'cost' ? worth.discounted : worth.plain)),
    ),
  ];
  const bundles = [...pinned, ...free];
  const over = ({ pipes }: Bundle, value: (pipe: number) => number) =>
    pipes.reduce((total, pipe) => total + value(pipe), 0);
  const packages = bundles.flatMap((bundle, at): Package[] => {
    const year = chosen[at];
    if (year < 0) return [];
    const breaksAYear = over(bundle, (pipe) => inputs.avoidable[pipe]);
    return [
      {
        pipes: bundle.pipes,
        year: year + 1,
        pinned: at < pinned.length,
        length: bundle.length,
        cost: costs.setup + over(bundle, (pipe) => renewal[pipe]),
        breaksAYear,
        breaksAvoided: breaksAYear * worths[year].plain,
        costAvoided: over(bundle, (pipe) => inputs.avoidable[pipe] * perBreak[pipe]) * worths[year].discounted,
      },
    ];
  });

  const curve = { x: [0], y: [0] };
  const reach = CURVE_REACH * budget * years;
  for (let [at, x, y] = [0, 0, 0]; at < bundles.length && x < reach; at++) {
    x += bundles[at].weight;
    y += over(bundles[at], (pipe) => inputs.avoidable[pipe]);
    if (x - curve.x[curve.x.length - 1] < reach / CURVE_POINTS && at + 1 < bundles.length) continue;
    curve.x.push(x);
    curve.y.push(y);
  }
  const unplaced = pinnedYears.filter((year) => year < 0).length;
  const notes = [
    unplaced > 0 && msg`Left out, since no year's budget has room: ${counted(unplaced, 'pinned package')}.`,
    packages.length === 0 && msg`No package fits. Raise the budget, or lower the least length.`,
    inputs.byStreet &&
      inputs.adjacency.pipe.length > 0 &&
      msg`The pipes have no lines or nodes, so those on one street are taken to adjoin.`,
    inputs.adjacency.pipe.length === 0 &&
      msg`The pipes have no lines, nodes or streets, so each package is a single pipe, and any under the least length cannot be renewed.`,
  ].filter((note) => typeof note === 'object');
  return { ...totalsOf(packages), budget, packages: packages.sort((a, b) => a.year - b.year), curve, notes };
}
