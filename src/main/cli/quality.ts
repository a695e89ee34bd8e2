import { type Command, Option } from 'commander';
import { isoDay } from '../../core/calendar';
import { significant, sum } from '../../core/numeric/arrays';
import type { Assessment } from '../../core/quality/assess';
import { experimentAnalysis, qualityAnalysis } from '../../core/quality/quality.analysis';
import { DEFAULT_ALERT, OUTLOOK_DAYS, type QualitySettings } from '../../core/quality/settings';
import { indicatorLabel } from '../../core/quality/site-standards';
import { PRESETS, titleOf } from '../../core/quality/standards';
import { siteStatuses } from '../../core/quality/status';
import { gradeVerdict } from '../../core/quality/verdict';
import { rowsAsObjects } from '../../core/table/table';
import { counted } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import { addReadingOptions, addRunOptions, numberBetween, type ReadingFlags, type RunFlags, repeated } from './options';
import { checkOutput, printJson, say, writeOutput } from './output';
import { Session } from './session';
import { checkSites, standardsFrom } from './standards';

interface Flags extends ReadingFlags, RunFlags, Pick<QualitySettings, 'daily' | 'lead'> {
  standard: string[];
  out?: string;
  json?: boolean;
  experiment?: boolean;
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
  await checkOutput(flags.out, paths);
  const { daily, lead, seed } = flags;
  const standards = await standardsFrom(flags.standard);
  const session = new Session({ quality: { ...standards, daily, lead, seed } }, flags.threads);
  await session.addTables({ quality: paths }, flags);
  if (flags.experiment) return printJson(await session.engine.result(experimentAnalysis));

  const assessment = await session.engine.result(qualityAnalysis);
  checkSites(standards, assessment);
  const table = await session.engine.table(qualityAnalysis, 'grades');
  if (flags.out || !flags.json) await writeOutput(table, flags.out);
  if (flags.json) printJson({ standards: summaries(assessment), rows: rowsAsObjects(table) });

  sayOutcome(assessment);
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'laboratory or sensor logs, oldest first')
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
