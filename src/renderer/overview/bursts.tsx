import { Anchor, Text } from '@mantine/core';
import { useMemo } from 'react';
import { indicesWhere } from '../../core/numeric/arrays';
import { dmaOf, possibleBursts } from '../../core/series/bursts';
import { t } from '../../core/wording/translate';
import { useAutomatic } from '../api/automatic';
import { hasSources, useProject } from '../api/project';
import { useResult } from '../api/results';
import type { Drawing } from '../map/painter';
import { Flag } from '../quality/Grade';
import { addressOf } from '../shell/route';
import { useObstacle } from '../ui/Analysed';
import { Hint, Panel } from '../ui/Panel';
import { usePalette } from '../ui/theme';

function useBursts() {
  const { result, stale } = useResult('series');
  const dmas = useResult('risk').result?.forecast.pipes.dma.labels;
  return useMemo(
    () =>
      result && !stale && result.series.some(({ nights }) => nights)
        ? possibleBursts(result).map((burst) => ({ ...burst, dma: dmaOf(burst.name, dmas ?? []) }))
        : undefined,
    [result, stale, dmas],
  );
}

/** A glow under the pipes of each DMA with a possible burst. */
export function useBurstGlow(): Drawing[] {
  const bursts = useBursts();
  const pipes = useResult('risk').result?.forecast.pipes;
  const { alarmGlow } = usePalette();
  return useMemo(() => {
    if (!pipes?.geometry || !bursts?.length) return [];
    const flagged = pipes.dma.labels.map((label) => bursts.some(({ dma }) => dma === label));
    return [
      {
        geometry: pipes.geometry,
        only: indicesWhere(pipes.ids.length, (pipe) => flagged[pipes.dma.codes[pipe]]),
        pens: [{ colour: alarmGlow, size: 14 }],
      },
    ];
  }, [pipes, bursts, alarmGlow]);
}

export function BurstPanel() {
  const project = useProject();
  const { checked, obstacle } = useObstacle('series');
  const bursts = useBursts();
  useAutomatic('series', hasSources(project, 'series') && checked && !obstacle);
  if (!bursts) return null;
  return (
    <Panel title={t`Night flow`}>
      {bursts.length === 0 && <Hint>{t`No meter shows a sustained rise.`}</Hint>}
      {bursts.map(({ series, name, dma, text }) => (
        <Text key={series} size="xs">
          <Flag>{t`Possible burst`}</Flag>{' '}
          <Anchor
            fz="inherit"
            underline="always"
            href={addressOf({ project: project.id, screen: 'forecasts', item: series })}
          >
            {dma ?? name}
          </Anchor>
          . {text} {dma && t`It is shaded on the map.`}
        </Text>
      ))}
    </Panel>
  );
}
