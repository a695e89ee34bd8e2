import { type Command, Option } from 'commander';
import { assembleAssets } from '../../core/import/assemble';
import type { Assets } from '../../core/renewal/consequence/exposure';
import { type Costs, DEFAULT_PLAN, MOST_YEARS, type PlanSettings } from '../../core/renewal/settings';
import { msg } from '../../core/wording/message';
import { readInput } from './inputs';
import { addNetworkOptions, inputPaths, type loadRecords, type NetworkFlags } from './network';
import { dateArgument, numberBetween } from './options';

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

export function assetPaths({ valves = [], customers = [], roads = [] }: PlanningFlags) {
  return { valves, customers, roads };
}

export function planningPaths(flags: PlanningFlags): string[] {
  return [
    ...inputPaths(flags),
    ...Object.values(assetPaths(flags)).flat(),
    ...[flags.costs, flags.hydraulic].filter((path) => path !== undefined),
  ];
}

export function planSettings({
  km,
  budget,
  minPackage,
  maxPackage,
  pin = [],
  exclude = [],
  years,
  objective,
  period,
  discount,
}: PlanningFlags): PlanSettings {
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

export async function loadCosts({ costs }: PlanningFlags): Promise<{ currency: string; costs: Partial<Costs> }> {
  if (!costs) return { currency: '', costs: {} };
  const [{ parseJsonFile }, { costFileSchema }] = await Promise.all([
    import('../../core/formats/json-file'),
    import('../../core/renewal/cost-file'),
  ]);
  return parseJsonFile(await readInput(costs), costFileSchema, msg`a table of unit costs`);
}

export async function loadAssets(
  flags: PlanningFlags,
  { tables, mappings, sides }: Awaited<ReturnType<typeof loadRecords>>,
): Promise<Assets> {
  return assembleAssets(tables, mappings, sides.pipes, flags.hydraulic ? await readInput(flags.hydraulic) : undefined);
}
