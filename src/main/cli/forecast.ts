import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { isoTime } from '../../core/calendar';
import { InputError } from '../../core/errors';
import { decodeText } from '../../core/formats/decode';
import type { SeriesForecast } from '../../core/series/forecast';
import { bandCoverage, scoreRun, seriesVerdict } from '../../core/series/scores';
import { seriesForecastAnalysis } from '../../core/series/series.analysis';
import {
  DEFAULT_TOLERANCES,
  FORECASTER_NAMES,
  MOST_STEPS,
  parseHolidays,
  type SeriesSettings,
} from '../../core/series/settings';
import { parseDate } from '../../core/table/dates';
import { msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { readInput } from './files';
import {
  addReadingOptions,
  addRunOptions,
  numberBetween,
  type ReadingFlags,
  type RunFlags,
  repeated,
  trainerOption,
} from './options';
import { checkOutput, printJson, say, writeOutput } from './output';
import { Session } from './session';

interface Flags extends ReadingFlags, RunFlags, Pick<SeriesSettings, 'model' | 'trainer'> {
  column?: string[];
  with?: string[];
  from: string;
  steps?: number;
  rolling?: boolean;
  holidays?: string;
  out?: string;
  json?: boolean;
}

function timeArgument(text: string): string {
  const cell = parseDate(text);
  if (cell?.form === 'iso' && !Number.isNaN(cell['day-first'])) return isoTime(cell['day-first']);
  throw new InvalidArgumentError('Give a real time as YYYY-MM-DD or YYYY-MM-DDTHH:MM.');
}

function summary(run: SeriesForecast) {
  const scores = run.observed.some((value) => !Number.isNaN(value)) && {
    coverage: bandCoverage(run),
    scores: Object.fromEntries(FORECASTER_NAMES.map((name) => [name, scoreRun(run, name, DEFAULT_TOLERANCES)])),
  };
  return { series: run.name, inputs: run.inputs, shares: run.shares, networks: run.trials, ...scores };
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { from, steps = 1, rolling, model, holidays: listed = '' } = flags;
  if (!flags.steps && !rolling)
    throw new InputError(msg`Give --steps N to forecast ahead, or --rolling to predict each later row.`);
  await checkOutput(flags.out, [...paths, ...(flags.with ?? [])]);
  const holidays = parseHolidays(existsSync(listed) ? decodeText(await readInput(listed)) : listed);
  const series = { from, steps, rolling, model, holidays, trainer: flags.trainer, seed: flags.seed };
  const session = new Session({ series, seriesColumns: flags.column }, flags.threads);
  await session.addTables({ series: paths, weather: flags.with }, flags);
  const { runs, learnedHolidays, notes } = await session.engine.result(seriesForecastAnalysis);

  const made = runs.filter((one) => one !== undefined);
  if (flags.out || !flags.json)
    await writeOutput(await session.engine.table(seriesForecastAnalysis, 'forecasts'), flags.out);
  if (flags.json) printJson({ series: made.map(summary), learned_holidays: learnedHolidays });

  for (const note of notes) say(translate(note));
  if (learnedHolidays.length > 0)
    say(
      `These looked like Sundays, and count as holidays: ${learnedHolidays.join(', ')}. Give your own with --holidays.`,
    );
  for (const one of rolling ? made : []) say(`${one.name}: ${seriesVerdict(one, model)}`);
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'readings by time, oldest first')
    .requiredOption('--from <time>', 'learn from the rows before this, and forecast from it', timeArgument)
    .option('--steps <n>', 'how many steps to forecast', numberBetween(1, MOST_STEPS))
    .option('--rolling', 'predict each later row from the rows before it; with --steps, start afresh every N steps')
    .option('--column <name>', 'a series to forecast (default: every column of numbers)', repeated(String))
    .option('--with <file>', 'inputs whose later values are known, such as weather', repeated(String))
    .option('--holidays <dates|file>', 'as YYYY-MM-DD, or MM-DD for every year (default: learned from the series)')
    .addOption(new Option('--model <name>', 'the model').choices(FORECASTER_NAMES).default('blend'))
    .addOption(trainerOption())
    .option('--out <file>', 'where to write the rows (default: CSV on standard output)')
    .option('--json', "print each series' models and, with --rolling, their scores");
  addReadingOptions(addRunOptions(command)).action(run);
}
