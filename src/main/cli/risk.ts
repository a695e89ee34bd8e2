import { type Command, InvalidArgumentError, Option } from 'commander';
import { isoDate } from '../../core/calendar';
import { LIGHT } from '../../core/charts/palette';
import { InputError } from '../../core/errors';
import { compareForecasts, readPastForecast } from '../../core/pipes/evidence/compare';
import { forecastBreaks } from '../../core/pipes/forecast';
import { riskModelFile } from '../../core/pipes/models/model-file';
import { forecastNotes } from '../../core/pipes/ranking/patterns';
import { type RankingOptions, rankingTable } from '../../core/pipes/ranking/ranking-table';
import { selectPipes, totalFor } from '../../core/pipes/ranking/roll-up';
import { DEFAULT_BANDS } from '../../core/pipes/settings';
import { counted, msg } from '../../core/wording/message';
import { fixed, rounded } from '../../core/wording/numbers';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { writeWhole } from '../write-whole';
import { openInput, readInput } from './inputs';
import { addNetworkOptions, inputPaths, loadRecords, type NetworkFlags } from './network';
import { dateArgument } from './options';
import { checkDestination, checkOutput, say, showProgress, writeOutput } from './output';

interface Flags extends NetworkFlags, Pick<RankingOptions, 'bands' | 'only' | 'by'> {
  asOf?: string;
  out?: string;
  sourceCrs?: boolean;
  saveModel?: string;
  loadModel?: string;
  compare?: string;
}

function bandsArgument(text: string): number[] {
  const bands = text.split(',').map(Number);
  if (bands.length === DEFAULT_BANDS.length && bands.every((band, at) => band > (bands[at - 1] ?? 0))) return bands;
  throw new InvalidArgumentError(`Give four rising numbers, such as ${DEFAULT_BANDS.join(',')}.`);
}

async function run(flags: Flags): Promise<void> {
  const { out, saveModel, loadModel, compare } = flags;
  const runner = new Team(flags.threads).runner(showProgress);
  await checkOutput(out, inputPaths(flags));
  if (saveModel) await checkDestination(saveModel, inputPaths(flags));
  const saved = loadModel ? riskModelFile.read(await readInput(loadModel)) : undefined;
  const earlier =
    compare &&
    (await openInput(compare, undefined, {}, runner).then(async ({ layers, table }) =>
      readPastForecast(await table(layers[0])),
    ));
  const { records, source } = await loadRecords(
    { ...flags, input: flags.input ?? saved?.encoding.extras.map(({ name }) => name) },
    runner,
  );
  const forecast = await forecastBreaks(records, flags, runner, saved);
  const total = totalFor(forecast, selectPipes(forecast, flags.only));
  if (total.pipes === 0) throw new InputError(msg`None of the pipes are ${flags.only}.`);
  if (flags.by !== 'pipe' && forecast.pipes[flags.by].labels.length === 0)
    throw new InputError(msg`The pipes have no ${flags.by} column. Name it with --map ${flags.by}=COLUMN.`);
  const comparison = earlier ? compareForecasts(earlier, forecast, records) : undefined;
  await writeOutput(rankingTable(forecast, source, { ...flags, comparison }), out, {
    ...flags,
    classColours: LIGHT.risk,
  });
  if (saveModel) await writeWhole(saveModel, riskModelFile.write(forecast.model));
  say(
    `${translate(counted(total.pipes, 'pipe'))}, ${rounded(total.km)} km: expect ${rounded(total.expected)} breaks in the ${translate(counted(forecast.horizon, 'year'))} from ${isoDate(forecast.asOf)} (90% range ${fixed(total.low)} to ${fixed(total.high)}).`,
  );
  for (const note of forecastNotes(forecast)) say(note);
  if (comparison) say(translate(comparison.outcome));
}

export function define(command: Command): void {
  addNetworkOptions(command)
    .option(
      '--as-of <date>',
      'forecast from this date, using nothing later (default: the end of the break records)',
      dateArgument,
    )
    .option('--out <file>', 'where to write; the extension gives the format (default: CSV on standard output)')
    .option('--source-crs', "write coordinates in the pipe file's own system, not WGS84")
    .option('--bands <a,b,c,d>', 'breaks per 100 km a year at which classes 2 to 5 begin', bandsArgument, DEFAULT_BANDS)
    .addOption(new Option('--only <pipes>', 'rank these apart').choices(['all', 'mains', 'services']).default('all'))
    .addOption(new Option('--by <unit>', 'what a row is').choices(['pipe', 'street', 'dma']).default('pipe'))
    .option('--save-model <file>', 'save the fitted model, by custom as NAME.model')
    .option('--load-model <file>', 'apply a saved model instead of fitting one')
    .option('--compare <file>', 'an earlier ranking: add its rates, and say how it fared')
    .action(run);
}
