import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors';
import { parseJsonFile } from '../../core/formats/json-file';
import { recordsAnalysis } from '../../core/pipes/records.analysis';
import { costFileSchema, DEFAULT_PLAN, MOST_YEARS, type PlanSettings } from '../../core/renewal/settings';
import { keyOf } from '../../core/table/text';
import { msg } from '../../core/wording/message';
import { readInput } from './files';
import { addNetworkOptions, inputPaths, loadNetwork, type NetworkFlags } from './network';
import { dateArgument, numberBetween } from './options';
import type { Paths, Session } from './session';

export interface PlanningFlags
  extends NetworkFlags,
    Pick<PlanSettings, 'budget' | 'years' | 'objective' | 'period' | 'discount'> {
  asOf?: string;
  km?: number;
  minPackage: number;
  maxPackage?: number;
  pin?: string[];
  exclude?: string[];
  costs?: string;
  valves?: string[];
  customers?: string[];
  roads?: string[];
  hydraulic?: string;
}

/** The options of the commands that plan renewals. */
export function addPlanningOptions(command: Command): Command {
  return addNetworkOptions(command)
    .option(
      '--as-of <date>',
      'plan from this date, using nothing later (default: the end of the break records)',
      dateArgument,
    )
    .addOption(new Option('--budget <money>', 'for each year').argParser(numberBetween(0, 1e18, false)).conflicts('km'))
    .option('--km <length>', 'for each year, instead of money', numberBetween(0, 1e6, false))
    .option('--years <n>', 'how many years to plan', numberBetween(1, MOST_YEARS), DEFAULT_PLAN.years)
    .addOption(
      new Option('--objective <what>', 'what to avoid the most of')
        .choices(['cost', 'breaks'])
        .default(DEFAULT_PLAN.objective),
    )
    .option('--min-package <metres>', "a package's least length", numberBetween(0, 1e5, false), DEFAULT_PLAN.least)
    .option(
      '--max-package <metres>',
      `and its greatest (default: ${DEFAULT_PLAN.most}, or twice the least)`,
      numberBetween(1, 1e6, false),
    )
    .option('--period <years>', 'over which benefits count', numberBetween(1, 100), DEFAULT_PLAN.period)
    .option('--discount <percent>', 'each year', numberBetween(0, 50, false), DEFAULT_PLAN.discount)
    .option('--pin <ids...>', 'a package that must be built, as pipe ids apart by commas')
    .option('--exclude <ids...>', 'pipes not to renew')
    .option('--costs <file.json>', 'unit costs (default: placeholders)')
    .option('--valves <file...>', 'isolation valves')
    .option('--customers <file...>', 'meters or customers')
    .option('--roads <file...>', 'road lines')
    .option('--hydraulic <file.inp>', 'an EPANET model with the same pipe ids');
}

export function planningPaths(flags: PlanningFlags): string[] {
  const { valves = [], customers = [], roads = [], costs, hydraulic } = flags;
  return [...inputPaths(flags), ...valves, ...customers, ...roads, costs, hydraulic].filter(
    (path) => path !== undefined,
  );
}

function planFrom(flags: PlanningFlags): PlanSettings {
  const { km, budget, minPackage, maxPackage, pin = [], exclude = [], years, objective, period, discount } = flags;
  return {
    years,
    objective,
    period,
    discount,
    unit: budget === undefined ? 'km' : 'money',
    budget: budget ?? km,
    least: minPackage,
    most: maxPackage ?? Math.max(DEFAULT_PLAN.most, 2 * minPackage),
    pinned: pin.map((ids) => ids.split(',')),
    excluded: exclude.flatMap((ids) => ids.split(',')),
  };
}

export async function planningSettings(flags: PlanningFlags) {
  const { currency, costs } = flags.costs
    ? await parseJsonFile(await readInput(flags.costs), costFileSchema, msg`a table of unit costs`)
    : { currency: '', costs: {} };
  return { risk: flags, plan: planFrom(flags), costs, currency };
}

/** Fills the session's workspace, and refuses a mistyped pipe id before any training. */
export async function loadPlanning(session: Session, flags: PlanningFlags, others: Paths = {}): Promise<void> {
  const { valves, customers, roads, hydraulic } = flags;
  await loadNetwork(session, flags, { ...others, valves, customers, roads });
  if (hydraulic) session.workspace.addSource('hydraulic', [await readInput(hydraulic)]);

  const { pinned, excluded } = planFrom(flags);
  const named = [...pinned.flat(), ...excluded];
  if (named.length === 0) return;
  const { records } = await session.engine.result(recordsAnalysis);
  const known = new Set(records.pipes.ids.map(keyOf));
  const unknown = named.find((id) => !known.has(keyOf(id)));
  if (unknown !== undefined) throw new InputError(msg`There is no pipe "${unknown}".`);
}
