import { Group } from '@mantine/core';
import { useMemo, useState } from 'react';
import { scatterChart } from '../../core/charts/scatter';
import { forecastChart } from '../../core/charts/series';
import { compareForecasters, compareTrials, scoresByQuarter } from '../../core/series/scores';
import { FORECASTER_LABELS, type ForecasterName } from '../../core/series/settings';
import type { StudiedSeries } from '../../core/series/study';
import { msg } from '../../core/wording/message';
import { fixed, percent, short } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import { editSettings, useProject } from '../api/project';
import { ChartView } from '../ui/ChartView';
import { Choice } from '../ui/Choice';
import { NumberField } from '../ui/NumberField';
import { Empty, Hint, Panel } from '../ui/Panel';
import { StaticTable } from '../ui/StaticTable';

const MEMORY_LABELS = { delay: msg`Delay line`, feedback: msg`Feedback`, gamma: 'Gamma' };

export function ScoresView({ series, model }: { series: StudiedSeries; model: ForecasterName }) {
  const {
    id,
    settings: { tolerances },
  } = useProject();
  const [shown, setShown] = useState(model);
  const { test } = series;
  const charts = useMemo(
    () =>
      test && {
        scatter: scatterChart(
          { name: t`Observed`, values: test.observed },
          { name: t`Forecast`, values: test.forecasts[shown] },
        ),
        period: forecastChart(series, test, model),
      },
    [series, test, shown, model],
  );
  if (!test || !charts)
    return <Empty title={t`Not tested`} text={t`The series is too short to test a forecast this long.`} />;
  return (
    <div className="cards">
      <Panel
        title={t`Models and baselines`}
        span={4}
        aside={<Hint>{t`Skill is the share of a baseline's error that a model removes.`}</Hint>}
      >
        <StaticTable
          label={t`Forecast models`}
          headers={[t`Model`, 'MAE', 'RMSE', t`Skill on persistence`, t`Skill on seasonal`, t`Share of blend`]}
          rows={compareForecasters(test).map(({ name, mae, rmse, skill }) => [
            translate(FORECASTER_LABELS[name]),
            short(mae),
            short(rmse),
            percent(skill.persistence),
            percent(skill.seasonal),
            percent(test.shares[name] ?? NaN),
          ])}
        />
      </Panel>
      <Panel title={t`Forecast against observed`} span={2}>
        <ChartView chart={charts.scatter} height={200} />
      </Panel>
      <Panel
        title={t`Scores by quarter`}
        span={6}
        aside={
          <Group gap="xs">
            <Hint>{t`Tolerances`}</Hint>
            {tolerances.map((tolerance, at) => (
              <NumberField
                key={at}
                aria-label={t`Tolerance ${at + 1}`}
                w={64}
                min={0}
                value={tolerance}
                onChange={(value) => editSettings(id, () => ({ tolerances: tolerances.with(at, value) }))}
              />
            ))}
            <Choice aria-label={t`Model to score`} value={shown} labels={FORECASTER_LABELS} onChange={setShown} />
          </Group>
        }
      >
        <StaticTable
          label={t`Scores by quarter`}
          headers={[
            t`Period`,
            'ME',
            'MAE',
            'RMSE',
            t`Most under`,
            t`Most over`,
            ...tolerances.map((tolerance) => t`Within ${short(tolerance)}`),
            'r',
            'N',
          ]}
          rows={scoresByQuarter(test, shown, tolerances).map(
            ({ quarter, n, me, mae, rmse, under, over, within, r }) => [
              quarter ? t`Quarter ${quarter}` : t`Overall`,
              ...[me, mae, rmse, under, over].map(short),
              ...within.map((count) => fixed(count)),
              fixed(r, 3),
              fixed(n),
            ],
          )}
        />
      </Panel>
      <Panel title={t`The test period`} span={4}>
        <ChartView chart={charts.period} height={230} />
      </Panel>
      <Panel title={t`Time-lagged networks tried`} span={2}>
        <StaticTable
          label={t`Time-lagged networks tried`}
          headers={[t`Memory`, t`Depth`, 'mu', t`Hidden`, t`Error`]}
          rows={compareTrials(test.trials).map(({ memory: { kind, depth, mu }, hidden, isBest, relativeError }) => [
            isBest ? <b key="kind">{translate(MEMORY_LABELS[kind])}</b> : translate(MEMORY_LABELS[kind]),
            depth,
            kind === 'delay' ? '–' : fixed(mu, 2),
            hidden,
            fixed(relativeError, 3),
          ])}
        />
        <Hint>{t`Validation error, relative to the one chosen.`}</Hint>
      </Panel>
    </div>
  );
}
