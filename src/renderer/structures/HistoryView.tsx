import { Text } from '@mantine/core';
import { useMemo } from 'react';
import { departureChart, driftChart } from '../../core/charts/structures';
import { defaultHealthy, flaggedRecords, type Monitoring } from '../../core/structures/monitor';
import { quoted } from '../../core/wording/message';
import { fixed } from '../../core/wording/numbers';
import { t } from '../../core/wording/translate';
import { editSettings, useProject } from '../api/project';
import { useResult } from '../api/results';
import { Analysed } from '../ui/Analysed';
import { ChartView } from '../ui/ChartView';
import { NumberField } from '../ui/NumberField';
import { Hint, Panel } from '../ui/Panel';

function Departures({ monitoring }: { monitoring: Monitoring }) {
  const { labels, healthy } = monitoring;
  const departures = useMemo(() => departureChart(monitoring), [monitoring]);
  const drift = useMemo(() => driftChart(monitoring), [monitoring]);
  const flagged = flaggedRecords(monitoring);
  return (
    <div className="fill scroll">
      <div className="cards">
        <Panel title={t`Departures from the healthy state`} span={6}>
          <Text size="md">
            {t`${fixed(flagged.length)} of the ${fixed(labels.length - healthy)} later records are flagged.`}{' '}
            {quoted(flagged, 6)}
          </Text>
          <ChartView chart={departures} height={230} />
          <Hint>{t`A season that the healthy records did not cover will be flagged too.`}</Hint>
        </Panel>
        <Panel title={t`Frequencies`} span={6}>
          <ChartView chart={drift} height={210} />
        </Panel>
      </div>
    </div>
  );
}

export function HistoryView() {
  const { id, settings } = useProject();
  const records = useResult('check').result?.tables.frequencies?.rowCount;
  return (
    <>
      {records && (
        <div className="bar">
          <Text>{t`Records known to be healthy, from the first`}</Text>
          <NumberField
            aria-label={t`Healthy records`}
            w={80}
            min={1}
            max={records}
            whole
            value={settings.healthy ?? defaultHealthy(records)}
            onChange={(healthy) => editSettings(id, () => ({ healthy }))}
          />
        </div>
      )}
      <Analysed
        name="monitoring"
        kind="frequencies"
        automatic
        action={t`Learn the healthy state`}
        about={t`With no model of the structure, Mainstay learns its healthy frequencies and flags departures.`}
      >
        {(monitoring) => <Departures monitoring={monitoring} />}
      </Analysed>
    </>
  );
}
