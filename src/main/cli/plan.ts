import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors';
import { forecastBreaks } from '../../core/pipes/forecast';
import { appraise, PLACEHOLDER_WARNING, planSummary, planVerdict } from '../../core/renewal/programme/appraisal';
import { makePlan } from '../../core/renewal/programme/plan';
import { packageTable, planTable } from '../../core/renewal/programme/plan-table';
import { planningBasisOf } from '../../core/renewal/programme/planning-inputs';
import { STRATEGIES, type Strategy } from '../../core/renewal/settings';
import { keyOf } from '../../core/table/text';
import { msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { loadRecords } from './network';
import { checkOutput, say, showProgress, writeOutput } from './output';
import {
  addPlanningOptions,
  assetPaths,
  loadAssets,
  loadCosts,
  type PlanningFlags,
  planningPaths,
  planSettings,
} from './planning';

interface Flags extends PlanningFlags {
  strategy: Strategy;
  by: 'pipe' | 'package';
  backtest?: boolean;
  sourceCrs?: boolean;
  out?: string;
}

async function run(flags: Flags): Promise<void> {
  const settings = planSettings(flags);
  if (settings.budget === undefined)
    throw new InputError(msg`Give the yearly budget, as --budget MONEY or --km LENGTH.`);
  const runner = new Team(flags.threads).runner(showProgress);
  await checkOutput(flags.out, planningPaths(flags));
  const { currency, costs } = await loadCosts(flags);
  const loaded = await loadRecords(flags, runner, assetPaths(flags));
  const { records, source } = loaded;
  const known = new Set(records.pipes.ids.map(keyOf));
  const stranger = [...settings.pinned.flat(), ...settings.excluded].find((id) => !known.has(keyOf(id)));
  if (stranger !== undefined) throw new InputError(msg`There is no pipe "${stranger}".`);
  const forecast = await forecastBreaks(records, flags, runner);
  const outlook = await planningBasisOf(
    forecast,
    await loadAssets(flags, loaded),
    runner,
    flags.backtest ? { records, settings: flags } : undefined,
  );
  const appraisal = appraise(outlook, settings, costs);
  const plan = makePlan(outlook.now, settings, appraisal.costs, flags.strategy);
  const table =
    flags.by === 'package'
      ? packageTable(plan, forecast.pipes, source)
      : planTable(plan, outlook.now, appraisal.costs, forecast.pipes, source);
  await writeOutput(table, flags.out, flags);
  for (const line of [
    planSummary({ ...appraisal, plan }, currency),
    appraisal.basis.map(translate).join(' '),
    ...plan.notes,
  ])
    say(translate(line));
  if (flags.backtest) say(planVerdict(appraisal));
  if (appraisal.placeholders) say(`${translate(PLACEHOLDER_WARNING)} Give your own with --costs.`);
}

export function define(command: Command): void {
  addPlanningOptions(command)
    .addOption(
      new Option('--strategy <name>', 'plan by a baseline instead, under the same rules')
        .choices(STRATEGIES)
        .default('model'),
    )
    .addOption(new Option('--by <unit>', 'what a row is').choices(['pipe', 'package']).default('pipe'))
    .option('--backtest', 'also say how the same plan would have fared three years earlier')
    .option('--source-crs', "write coordinates in the pipe file's own system, not WGS84")
    .option('--out <file>', 'where to write; the extension gives the format (default: CSV on standard output)')
    .action(run);
}
