import { CloseButton, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { type Geometry, NO_SHAPE } from '../../core/geometry/geometry';
import type { Kind } from '../../core/import/kinds';
import type { DataCheck, TableCheck } from '../../core/intake/check';
import type { Finding } from '../../core/table/mapping';
import { counted } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import { call } from '../api/client';
import { useProject } from '../api/project';
import { MapView } from '../map/MapView';
import { viewOf } from '../map/shapes';
import { Hint } from '../ui/Panel';
import { usePalette } from '../ui/theme';
import { RowsTable } from './RowsTable';

const MOST_ROWS = 1000;

function FindingMap({
  geometry,
  network,
  rows,
  current,
  onPick,
}: {
  geometry: Geometry;
  network?: Geometry;
  rows: Int32Array;
  current?: number;
  onPick(at: number): void;
}) {
  const palette = usePalette();
  const drawings = useMemo(() => {
    const context =
      network?.geographic === geometry.geographic
        ? [{ geometry: network, pens: [{ colour: palette.risk[0], size: 1.2 }] }]
        : [];
    return [...context, { geometry, only: rows, pens: [{ colour: palette.risk[3], size: 3.5 }] }];
  }, [geometry, network, rows, palette]);
  const only = useMemo(() => (current === undefined ? undefined : [rows[current]]), [rows, current]);
  const highlights = useMemo(
    () => (only ? [{ geometry, only, pens: [{ colour: palette.accent, size: 6 }] }] : []),
    [geometry, only, palette],
  );
  const view = useMemo(() => viewOf(geometry, only ?? rows), [geometry, only, rows]);
  return (
    <MapView
      label={t`Map of the rows`}
      drawings={drawings}
      highlights={highlights}
      view={view}
      geographic={geometry.geographic}
      onPick={(probe) => {
        const at = probe(geometry)
          .map((row) => rows.indexOf(row))
          .find((place) => place >= 0);
        if (at !== undefined) onPick(at);
      }}
    />
  );
}

/** One finding's rows, as the file has them and on the map. */
export function FindingView({
  check,
  kind,
  finding,
  onClose,
}: {
  check: DataCheck;
  kind: Kind;
  finding: Finding;
  onClose(): void;
}) {
  const { id, results } = useProject();
  const [current, setCurrent] = useState<number>();
  const table = check.tables[kind] as TableCheck;
  const { geometry } = table;
  const { data: rows = [], error } = useQuery({
    queryKey: ['rows', id, results.check?.blob, kind, finding.text],
    queryFn: () => call('rows', { project: id, kind, rows: [...finding.rows.subarray(0, MOST_ROWS)] }),
    staleTime: Infinity,
  });
  const placed = geometry && finding.rows.some((row) => geometry.kinds[row] !== NO_SHAPE);
  return (
    <>
      <div className="bar">
        <Text fw={650} flex={1}>
          {translate(finding.text)}
        </Text>
        <Hint>
          {error?.message ??
            `${translate(counted(finding.rows.length, 'row'))}${finding.rows.length > MOST_ROWS ? t`; the first thousand are listed, and all are in the export` : ''}`}
        </Hint>
        <CloseButton aria-label={t`Back to the table`} onClick={onClose} />
      </div>
      {placed && (
        <FindingMap
          geometry={geometry}
          network={check.tables.pipes?.geometry}
          rows={finding.rows}
          current={current}
          onPick={setCurrent}
        />
      )}
      <div className={placed ? 'column below' : 'column fill'}>
        <RowsTable label={t`Rows with this finding`} table={table} rows={rows} current={current} onPick={setCurrent} />
      </div>
    </>
  );
}
