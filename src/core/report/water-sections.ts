import { forecastChart } from '../charts/series';
import type { SiteGroup } from '../quality/assess';
import { gradeCount, titleOf } from '../quality/standards';
import { siteStatuses } from '../quality/status';
import { gradeVerdict, scoresOf } from '../quality/verdict';
import { possibleBursts } from '../series/bursts';
import { seriesVerdict } from '../series/scores';
import { dayText } from '../wording/dates';
import { catalogued } from '../wording/message';
import { fixed, percent } from '../wording/numbers';
import { t, translate } from '../wording/translate';
import { type Block, notes, numberCell, type ReportInputs } from './blocks';
import { matrixTable } from './risk-sections';

// Both were chosen by judgement, to keep the report short.
const MOST_SERIES = 24;
const PRINTED_SITES = 25;

/** A standard's source, and how well its grades were predicted. */
function standardBlocks({ standard, prediction }: SiteGroup): Block[] {
  const heading: Block[] = [
    { text: titleOf(standard), tone: 'heading' },
    ...notes([translate(catalogued(standard.source ?? ''))]),
  ];
  if (!prediction) return [...heading, { text: t`Too few days have a grade to predict from.` }];
  const grades = Array.from({ length: gradeCount(standard) }, (_, at) => at + 1);
  const matrix = matrixTable(
    t`Grades on the test days`,
    grades.map((grade) => t`Was ${grade}`),
    grades.map((grade) => t`Said ${grade}`),
    scoresOf(prediction).confusion,
  );
  return [...heading, { text: gradeVerdict(prediction) }, matrix];
}

export function qualitySection({ quality }: ReportInputs): Block[] {
  if (!quality) return [];
  const rows = siteStatuses(quality).map(({ site, name, day, grade, cause, alarmDay, outlook: [next] }) => {
    const { complying, judged } = quality.sites[site].compliance;
    const alarm = alarmDay === undefined ? '' : t`ALARM: bacteria on ${dayText(alarmDay)}`;
    return [
      name,
      dayText(day),
      numberCell(grade || NaN, fixed),
      [alarm, cause].filter(Boolean).join('; '),
      numberCell(complying / judged, (share) => percent(share, 1)),
      numberCell(next?.grade ?? NaN, fixed),
      numberCell(next?.chance ?? NaN, percent),
    ];
  });
  return [
    {
      table: {
        title: t`Sites, most pressing first`,
        most: PRINTED_SITES,
        wide: 3,
        headers: [t`Site`, t`Sampled`, t`Grade`, t`Cause`, t`Comply`, t`Next day`, t`Chance of the last grade`],
        rows,
      },
    },
    ...quality.groups.flatMap(standardBlocks),
  ];
}

export function seriesSection({ study }: ReportInputs): Block[] {
  if (!study) return [];
  return [
    ...possibleBursts(study).map(
      ({ name, text }): Block => ({ text: t`Possible burst at ${name}. ${text}`, tone: 'warning' }),
    ),
    ...notes([study.series.length > MOST_SERIES && t`The first ${MOST_SERIES} series are shown.`]),
    ...study.series
      .slice(0, MOST_SERIES)
      .flatMap((series): Block[] => [
        { charts: [forecastChart(series, series.ahead, study.model, false)], height: 150 },
        ...notes([series.test && seriesVerdict(series.test, study.model)]),
      ]),
  ];
}
