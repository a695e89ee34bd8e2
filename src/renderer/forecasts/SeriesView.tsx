import { Alert, Text } from '@mantine/core';
import { useMemo } from 'react';
import { forecastChart, nightChart } from '../../core/charts/series';
import { possibleBursts } from '../../core/series/bursts';
import { seriesVerdict } from '../../core/series/scores';
import type { StudiedSeries, Study } from '../../core/series/study';
import { dateText } from '../../core/wording/dates';
import { quoted } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import { ChartView } from '../ui/ChartView';
import { Hint, Panel } from '../ui/Panel';

export function SeriesView({ study, series }: { study: Study; series: StudiedSeries }) {
  const { model, notes, learnedHolidays } = study;
  const { name, ahead, test, nights } = series;
  const charts = useMemo(
    () => [forecastChart(series, series.ahead, model), series.nights && nightChart(series.nights)] as const,
    [series, model],
  );
  const burst = possibleBursts(study).find((found) => found.name === name);
  return (
    <div className="cards">
      <Panel
        title={name}
        span={6}
        aside={<Hint>{t`From ${dateText(ahead.time[0])}, with its 80% band. Drag the slider to zoom.`}</Hint>}
      >
        {burst && <Alert color="red.9" variant="filled" p="xs">{t`Possible burst. ${burst.text}`}</Alert>}
        <ChartView chart={charts[0]} height={nights ? 290 : 400} />
      </Panel>
      {charts[1] && (
        <Panel
          title={t`Minimum night flow`}
          span={4}
          aside={<Hint>{t`Midnight to 06:00. Three nights above the band are a rise.`}</Hint>}
        >
          <ChartView chart={charts[1]} height={210} />
        </Panel>
      )}
      <Panel title={t`How far to trust it`} span={nights ? 2 : 6}>
        <Text>
          {test
            ? t`The same forecast was made through ${dateText(test.time[0])} to ${dateText(test.time[test.time.length - 1])}, by models that had not seen it. ${seriesVerdict(test, model)}`
            : t`The series is too short to test a forecast this long.`}
        </Text>
        {ahead.inputs.length > 0 && <Hint>{t`It uses ${quoted(ahead.inputs, 8)}, taken as exactly known.`}</Hint>}
        {notes.map((note) => (
          <Hint key={translate(note)}>{translate(note)}</Hint>
        ))}
        {learnedHolidays.length > 0 && (
          <Hint>{t`These looked like Sundays, and count as holidays: ${learnedHolidays.slice(0, 20).join(', ')}.`}</Hint>
        )}
      </Panel>
    </div>
  );
}
