import { Menu, NativeSelect, SegmentedControl } from '@mantine/core';
import type { PipeKind } from '../../core/pipes/ranking/roll-up';
import type { RiskResult } from '../../core/pipes/risk.analysis';
import { counted, msg } from '../../core/wording/message';
import { t } from '../../core/wording/translate';
import { exportFile } from '../api/exports';
import { analyse, editSettings, FORECAST_AND_TEST, useProject } from '../api/project';
import { useResult } from '../api/results';
import { ExportMenu } from '../ui/ExportMenu';
import { optionsOf } from '../ui/options';
import type { Unit } from './RankingTables';
import { useSelection } from './selection';

const HORIZONS = [1, 2, 3, 5, 10];
const UNIT_NAMES = { pipe: msg`pipe`, street: msg`street`, dma: 'dma' };

export function Filters({ result }: { result: RiskResult }) {
  const { id, settings } = useProject();
  const { dma, dmaCode, only, choose } = useSelection();
  const { pipes } = result.forecast;
  const setHorizon = async (horizon: number) =>
    (await editSettings(id, ({ risk }) => ({ risk: { ...risk, horizon } }))) && analyse(id, FORECAST_AND_TEST);
  return (
    <>
      {pipes.dma.labels.length > 0 && (
        <NativeSelect
          aria-label="DMA"
          maw={170}
          value={dmaCode === undefined ? '' : dma}
          onChange={(event) => choose({ dma: event.currentTarget.value || undefined })}
          data={[{ value: '', label: t`All DMAs` }, ...pipes.dma.labels]}
        />
      )}
      {pipes.service.includes(0) && pipes.service.includes(1) && (
        <SegmentedControl
          aria-label={t`Kind of pipe`}
          flex="none"
          value={only}
          onChange={(value) => choose({ only: value as PipeKind })}
          data={optionsOf({ all: t`All`, mains: t`Mains`, services: t`Services` })}
        />
      )}
      <NativeSelect
        aria-label={t`Horizon`}
        value={settings.risk.horizon}
        onChange={(event) => setHorizon(Number(event.currentTarget.value))}
        data={HORIZONS.map((years) => ({ value: String(years), label: t`Next ${counted(years, 'year')}` }))}
      />
    </>
  );
}

/** Exports what the table shows: the same filters, and pipes, streets or DMAs. */
export function ExportRanking({ result, unit }: { result: RiskResult; unit: Unit }) {
  const project = useProject();
  const { stale } = useResult('risk');
  const { only, dmaCode } = useSelection();
  const dma = dmaCode === undefined ? undefined : result.forecast.pipes.dma.labels[dmaCode];
  return (
    <ExportMenu
      crs={result.crs}
      disabled={stale}
      onExport={(file) =>
        exportFile(
          project,
          { analysis: 'ranking', table: 'ranking', options: { only, dma, by: unit }, ...file },
          t`${UNIT_NAMES[unit]} risk`,
        )
      }
    >
      <Menu.Divider />
      <Menu.Item
        onClick={() => exportFile(project, { analysis: 'risk', format: 'model' }, t`break model`)}
      >{t`The fitted model`}</Menu.Item>
    </ExportMenu>
  );
}
