import { type Command, Option } from 'commander';
import { isoDay } from '../../core/calendar';
import { InputError } from '../../core/errors';
import { significant, sum } from '../../core/numeric/arrays';
import { type Assessment, assessQuality } from '../../core/quality/assess';
import { paperExperiment } from '../../core/quality/experiment';
import { gradeTable } from '../../core/quality/grade-table';
import { readQualityLog } from '../../core/quality/log';
import { DEFAULT_ALERT, OUTLOOK_DAYS, type QualitySettings } from '../../core/quality/settings';
import { indicatorLabel } from '../../core/quality/site-standards';
import { PRESETS, titleOf } from '../../core/quality/standards';
import { siteStatuses } from '../../core/quality/status';
import { gradeVerdict } from '../../core/quality/verdict';
import { readSettled } from '../../core/table/reader';
import { rowsAsObjects } from '../../core/table/table';
import { keyOf, labelOf } from '../../core/table/text';
import { counted, msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { Team } from '../jobs/team';
import { loadReader, readInput } from './inputs';
import { addReadingOptions, addRunOptions, numberBetween, type ReadingFlags, type RunFlags, repeated } from './options';
import { checkOutput, printJson, say, sayFindings, showProgress, writeOutput } from './output';

interface Flags extends ReadingFlags, RunFlags, Pick<QualitySettings, 'daily' | 'lead'> {
  standard: string[];
  out?: string;
  json?: boolean;
  experiment?: boolean;
}

export async function qualitySettings({
  standard: given,
  daily,
  lead,
  seed,
}: Pick<Flags, 'standard' | 'daily' | 'lead' | 'seed'>): Promise<QualitySettings> {
  const settings: QualitySettings = { siteStandards: {}, standards: [], daily, lead, seed };
  for (const text of given) {
    const [, site, named] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
    const own =
      /\.json$/i.test(named) &&
      (await (await import('../../core/quality/standard-file')).readStandard(await readInput(named)));
    // Two files may give their standards one name.
    if (own) settings.standards.push({ ...own, name: named, title: titleOf(own) });
    if (site === undefined) settings.standard = named;
    else settings.siteStandards[site] = named;
  }
  if (!settings.standard) throw new InputError(msg`Give one --standard with no site, for all the other sites.`);
  return settings;
}

function summaries(assessment: Assessment) {
  const statuses = siteStatuses(assessment);
  return assessment.groups.map(({ standard, sites: members, prediction }) => ({
    standard: titleOf(standard),
    sites: members.length,
    ...(prediction && {
      model: prediction.chosen,
      test_from: isoDay(prediction.testFrom),
      models: prediction.models.map(({ name, validationBrier, test: { macroF1, ...scores } }) => ({
        name,
        validation_brier: validationBrier,
        macro_f1: macroF1,
        ...scores,
      })),
      alert: {
        threshold: DEFAULT_ALERT / 100,
        hit_rate: prediction.alerts.hits[DEFAULT_ALERT],
        false_alarm_rate: prediction.alerts.falseAlarms[DEFAULT_ALERT],
      },
      outlook: statuses
        .filter((status) => status.standard === standard)
        .flatMap(({ site, outlook }) =>
          outlook.map(({ day, grade, probabilities }) => ({
            site: assessment.sites[site].name,
            date: isoDay(day),
            grade,
            probabilities: probabilities.map(significant),
          })),
        ),
    }),
  }));
}

function sayOutcome({ groups, days }: Assessment): void {
  for (const { standard, absent, prediction } of groups) {
    const title = titleOf(standard);
    if (absent.length > 0)
      say(`${title}: the log has no ${absent.map(indicatorLabel).join(' or ')}, so only failing days have a grade.`);
    say(`${title}: ${prediction ? gradeVerdict(prediction) : 'too few days have a grade to predict from.'}`);
  }
  if (days.alarm.includes(1))
    say(
      `ALARM: E. coli or coliforms were found on ${translate(counted(sum(days.alarm), 'site-day'))}, whatever the grade. See the alarm column.`,
    );
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const runner = new Team(flags.threads).runner(showProgress);
  await checkOutput(flags.out, paths);
  const settings = await qualitySettings(flags);
  const reader = await loadReader('quality', paths, flags, runner);
  const log = readSettled(reader, readQualityLog);
  const stranger = Object.keys(settings.siteStandards).find(
    (site) => !log.sites.labels.some((label) => keyOf(label) === keyOf(labelOf(site))),
  );
  if (stranger !== undefined) throw new InputError(msg`The log has no site "${stranger}".`);
  if (flags.experiment) return printJson(paperExperiment(log, settings));
  const assessment = await assessQuality(log, settings, runner);
  const table = gradeTable(assessment);
  if (flags.out || !flags.json) await writeOutput(table, flags.out);
  if (flags.json) printJson({ standards: summaries(assessment), rows: rowsAsObjects(table) });
  sayFindings(reader);
  sayOutcome(assessment);
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'laboratory or sensor logs, which are appended')
    .requiredOption(
      '--standard <name|file.json>',
      `${PRESETS.map(({ name }) => name).join(', ')} or your own; add SITE=NAME for a site with another`,
      repeated(String),
    )
    .addOption(new Option('--daily <rule>', "what a day's grade goes by").choices(['worst', 'mean']).default('worst'))
    .option('--lead <days>', 'how far ahead the test period is predicted', numberBetween(1, OUTLOOK_DAYS), 1)
    .option('--experiment', "print the paper's same-day comparison of the three networks instead")
    .option('--out <file>', 'where to write the rows (default: CSV on standard output)')
    .option('--json', 'print the scores, the outlook and the rows as JSON');
  addReadingOptions(addRunOptions(command)).action(run);
}
