import { Alert, Group, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { gradeColours } from '../../core/charts/palette';
import { indicatorChart } from '../../core/charts/quality';
import type { Assessment } from '../../core/quality/assess';
import { exceedanceRows, sampledYears } from '../../core/quality/site-history';
import { allStandards, gradedIndicators } from '../../core/quality/site-standards';
import { withSiteStandard } from '../../core/quality/standard-edits';
import { gradeCount, titleOf } from '../../core/quality/standards';
import { causeOf, type SiteStatus } from '../../core/quality/status';
import { dayText } from '../../core/wording/dates';
import { counted } from '../../core/wording/message';
import { percent, short } from '../../core/wording/numbers';
import { t } from '../../core/wording/translate';
import { editGroup, useProject } from '../api/project';
import { ChartView } from '../ui/ChartView';
import { Choice } from '../ui/Choice';
import { DataTable } from '../ui/DataTable';
import { labelsOf } from '../ui/options';
import { Figure, Hint, Panel } from '../ui/Panel';
import { usePalette } from '../ui/theme';
import { Calendar } from './Calendar';
import { Flag, Grade } from './Grade';

interface Props {
  assessment: Assessment;
  status: SiteStatus;
}

function Outlook({ status: { outlook, standard } }: Pick<Props, 'status'>) {
  const { alert } = useProject().settings;
  const palette = usePalette();
  const grades = gradeCount(standard);
  if (outlook.length === 0) return <Hint>{t`Too few days have a grade to predict from.`}</Hint>;
  return (
    <>
      <Group grow gap={6} align="start">
        {outlook.map(({ day, grade, probabilities, chance }) => (
          <div key={day} className="outlook">
            <Hint>{dayText(day).replace(/\d{4}-|\/\d{4}/, '')}</Hint>
            <Grade grade={grade} standard={standard} />
            <div
              className="shares"
              title={probabilities.map((share, at) => t`Grade ${at + 1}: ${percent(share)}`).join(', ')}
            >
              {probabilities.map((share, at) => (
                <i key={at} style={{ flex: share, ...gradeColours(at + 1, grades, palette) }} />
              ))}
            </div>
            {chance >= alert / 100 ? <Flag>{percent(chance)}</Flag> : <Hint>{percent(chance)}</Hint>}
          </div>
        ))}
      </Group>
      <Hint>{t`The likeliest grade, and the chance of grade ${grades}, which is marked from ${alert}% up.`}</Hint>
    </>
  );
}

function Exceedances({ assessment, status: { site, standard } }: Props) {
  const { days } = assessment;
  const rows = useMemo(() => exceedanceRows(days, site, standard), [days, site, standard]);
  const ranges = gradedIndicators(days, standard).map(({ indicator: { name, low, high } }) => ({
    title: name,
    width: 130,
    numeric: true,
    cell: (row: number) => (low[row] < high[row] ? t`${short(low[row])} to ${short(high[row])}` : short(low[row])),
  }));
  return (
    <Panel
      title={t`Exceedances`}
      span={6}
      aside={<Hint>{t`${counted(rows.length, 'day')} at the last grade or with bacteria`}</Hint>}
    >
      {rows.length > 0 && (
        <div className="column" style={{ height: 27 * Math.min(8, rows.length + 1) + 4 }}>
          <DataTable
            label={t`Days past the limits`}
            items={rows}
            columns={[
              { title: t`Date`, width: 100, cell: (row) => dayText(days.day[row]) },
              {
                title: t`Cause`,
                cell: (row) =>
                  [days.alarm[row] ? t`Bacteria found` : '', causeOf(assessment, row, standard)]
                    .filter(Boolean)
                    .join('; '),
              },
              ...ranges,
            ]}
          />
        </div>
      )}
    </Panel>
  );
}

export function SitePanel({ assessment, status }: Props) {
  const { id, settings } = useProject();
  const { days, sites } = assessment;
  const { site, standard, grade, cause, alarmDay } = status;
  const { judged, complying, incomplete } = sites[site].compliance;
  const years = sampledYears(days, site).map(String);
  const [chosenYear, setYear] = useState('');
  const year = years.includes(chosenYear) ? chosenYear : years[years.length - 1];
  const charts = useMemo(
    () =>
      gradedIndicators(days, standard).map(({ indicator, ranges }) => ({
        name: indicator.name,
        chart: indicatorChart(days, site, indicator, ranges),
      })),
    [days, site, standard],
  );
  const { siteStandards } = settings.quality;
  const setStandard = (name: string) =>
    editGroup(id, 'quality', { siteStandards: withSiteStandard(siteStandards, sites[site].name, name) });
  const labels = Object.fromEntries(allStandards(settings.quality).map((each) => [each.name, titleOf(each)]));
  return (
    <div className="cards">
      <Panel
        title={status.name}
        span={6}
        aside={
          <Choice
            aria-label={t`This site's standard`}
            maw={260}
            value={siteStandards[sites[site].name] ?? ''}
            labels={{ '': t`The usual standard`, ...labels }}
            onChange={setStandard}
          />
        }
      >
        {alarmDay !== undefined && (
          <Alert
            color="red.9"
            variant="filled"
            p="xs"
          >{t`E. coli or coliforms were found on ${dayText(alarmDay)}, and no later test is clear. This stands over any grade.`}</Alert>
        )}
        <Group grow align="start">
          <Group wrap="nowrap" gap="sm">
            <Grade grade={grade} standard={standard} large />
            <div>
              <Text fw={650}>{cause || t`All within grade 1`}</Text>
              <Hint>{t`${dayText(status.day)}, by ${titleOf(standard)}`}</Hint>
            </div>
          </Group>
          <Figure
            value={t`${percent(complying / judged, 1)} comply`}
            label={t`of ${counted(judged, 'sample')}${incomplete > 0 ? t`; ${counted(incomplete, 'other')} lacked an indicator` : ''}`}
          />
        </Group>
      </Panel>
      <Panel title={t`The next days`} span={6}>
        <Outlook status={status} />
      </Panel>
      {charts.map(({ name, chart }, at) => (
        <Panel key={name} title={name} span={at === 0 && charts.length % 2 === 1 ? 6 : 3}>
          <ChartView chart={chart} height={170} />
        </Panel>
      ))}
      <Panel
        title={t`Calendar of grades`}
        span={6}
        aside={<Choice aria-label={t`Year`} value={year} labels={labelsOf(years)} onChange={setYear} />}
      >
        <Calendar assessment={assessment} status={status} year={Number(year)} />
        <Hint>{t`? an indicator is missing; ! bacteria were found.`}</Hint>
      </Panel>
      <Exceedances assessment={assessment} status={status} />
    </div>
  );
}
