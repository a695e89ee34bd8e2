import { createHash } from 'node:crypto';
import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors';
import { extensionOf } from '../../core/formats/format';
import { readerFor } from '../../core/import/assemble';
import { backtest } from '../../core/pipes/evidence/backtest';
import { forecastBreaks } from '../../core/pipes/forecast';
import { DEFAULT_BANDS } from '../../core/pipes/settings';
import { assessQuality } from '../../core/quality/assess';
import { readQualityLog } from '../../core/quality/log';
import { DEFAULT_QUALITY_SETTINGS } from '../../core/quality/settings';
import { appraise } from '../../core/renewal/programme/appraisal';
import { planningBasisOf } from '../../core/renewal/programme/planning-inputs';
import { checkLogo } from '../../core/report/logo';
import { DEFAULT_TITLE, SECTION_NAMES, type SectionName } from '../../core/report/settings';
import { readSeries } from '../../core/series/read';
import { DEFAULT_SERIES_SETTINGS } from '../../core/series/settings';
import { studySeries } from '../../core/series/study';
import { readSettled } from '../../core/table/reader';
import { fileNames } from '../../core/table/table';
import type { Locale } from '../../core/wording/locale';
import { activateLocale, activeLocale } from '../../core/wording/locale';
import { msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { writeReport } from '../write-report';
import { writeWhole } from '../write-whole';
import { readDataset, readInput } from './inputs';
import { loadRecords } from './network';
import { repeated } from './options';
import { checkDestination, say, showProgress } from './output';
import {
  addPlanningOptions,
  assetPaths,
  loadAssets,
  loadCosts,
  type PlanningFlags,
  planningPaths,
  planSettings,
} from './planning';
import { qualitySettings } from './quality';

interface Flags extends PlanningFlags {
  quality?: string[];
  standard?: string[];
  series?: string[];
  title?: string;
  lang?: Locale['language'];
  units?: Locale['units'];
  logo?: string;
  omit?: SectionName[];
  out: string;
}

/** Short records cannot be back-tested, which the report then says. */
function unlessTooShort(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
  say(error.message);
}

async function run(flags: Flags): Promise<void> {
  const { out, title, seed, omit = [], quality = [], series = [] } = flags;
  activateLocale({ language: flags.lang ?? activeLocale().language, units: flags.units ?? activeLocale().units });
  const format = extensionOf(out);
  if (format !== 'pdf' && format !== 'xlsx')
    throw new InputError(msg`End the name "${out}" with .pdf, or .xlsx for the report's tables.`);
  const runner = new Team(flags.threads).runner(showProgress);
  const paths = [...planningPaths(flags), ...quality, ...series];
  await checkDestination(out, paths);
  const logo = flags.logo ? checkLogo(await readInput(flags.logo)) : undefined;
  const { currency, costs } = await loadCosts(flags);
  const grading = flags.standard
    ? await qualitySettings({ ...DEFAULT_QUALITY_SETTINGS, standard: flags.standard, seed })
    : { ...DEFAULT_QUALITY_SETTINGS, seed };
  const loaded = await loadRecords(flags, runner, { ...assetPaths(flags), quality, series });
  const { records, tables, mappings, sides, source } = loaded;
  const [log, meters] = (['quality', 'series'] as const).map(
    (kind) => tables[kind] && readerFor(kind, tables, mappings),
  );
  const forecast = await forecastBreaks(records, flags, runner);
  const outlook =
    !omit.includes('plan') &&
    (await planningBasisOf(forecast, await loadAssets(flags, loaded), runner, { records, settings: flags }));
  const results = {
    evidence: omit.includes('evidence') ? undefined : await backtest(records, flags, runner).catch(unlessTooShort),
    appraisal: outlook ? appraise(outlook, planSettings(flags), costs) : undefined,
    quality: log && (await assessQuality(readSettled(log, readQualityLog), grading, runner)),
    study:
      meters && (await studySeries(readSettled(meters, readSeries), [], { ...DEFAULT_SERIES_SETTINGS, seed }, runner)),
  };
  const files = (await Promise.all(paths.map(readDataset)))
    .flat()
    .map(({ name, bytes }) => ({ name, size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') }));
  const findings = [sides.pipes.reader, sides.breaks.reader, log, meters].flatMap((reader) =>
    reader ? { file: fileNames(reader.table), rows: reader.table.rowCount, findings: reader.findings } : [],
  );
  const synthetic = source.name.startsWith('synthetic');
  await writeWhole(
    out,
    await writeReport(
      {
        ...results,
        title: title ?? translate(DEFAULT_TITLE),
        omit,
        synthetic,
        settings: flags,
        bands: DEFAULT_BANDS,
        currency,
        forecast,
        findings,
        files,
      },
      format,
      logo,
    ),
  );
}

export function define(command: Command): void {
  addPlanningOptions(command)
    .option('--quality <file...>', 'water-quality logs')
    .option('--standard <name|file.json>', 'to grade them by (default: the first preset that fits)', repeated(String))
    .option('--series <file...>', 'inflows or other series to forecast')
    .option('--title <text>', 'the title')
    .addOption(new Option('--lang <code>', 'the language').choices(['en', 'vi']))
    .addOption(new Option('--units <system>', 'the units shown').choices(['metric', 'us']))
    .option('--logo <file>', 'a PNG or JPEG')
    .addOption(new Option('--omit <section...>', 'sections to leave out').choices(SECTION_NAMES))
    .requiredOption('--out <file>', 'NAME.pdf, or NAME.xlsx for its tables')
    .action(run);
}
