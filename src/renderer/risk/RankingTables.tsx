import { Checkbox, Group, SegmentedControl, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { yearOf } from '../../core/calendar';
import { indices, placesOf, sumBy } from '../../core/numeric/arrays';
import type { Forecast } from '../../core/pipes/forecast';
import { rollUp } from '../../core/pipes/ranking/roll-up';
import { riskClass } from '../../core/pipes/settings';
import { type Categories, labelAt } from '../../core/table/categories';
import { unaccented } from '../../core/table/text';
import { catalogued, counted } from '../../core/wording/message';
import { fixed, percent, rounded } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import {
  diameterFigure,
  diameterUnit,
  distanceUnit,
  inDistanceUnit,
  inLengthUnit,
  lengthText,
  lengthUnit,
  rateFigure,
} from '../../core/wording/units';
import { useProject } from '../api/project';
import { DataTable, numberColumn, type TableColumn } from '../ui/DataTable';
import { Hint, Swatch } from '../ui/Panel';
import { usePalette } from '../ui/theme';
import { useSelection } from './selection';

export type Unit = 'pipe' | 'street' | 'dma';

export function useRateColumn(): (rateOf: (item: number) => number, title?: string) => TableColumn {
  const { bands } = useProject().settings;
  const palette = usePalette();
  return useMemo(
    () =>
      (rateOf, title = t`Per 100 ${distanceUnit()} a year`) => ({
        title,
        width: 134,
        numeric: true,
        order: rateOf,
        cell: (item) => (
          <>
            {rateFigure(rateOf(item))} <Swatch colour={palette.risk[riskClass(rateOf(item), bands) - 1]} />
          </>
        ),
      }),
    [bands, palette],
  );
}

function categoryColumn(title: string, width: number | undefined, categories: Categories): TableColumn[] {
  if (categories.labels.length === 0) return [];
  return [
    {
      title,
      width,
      rising: true,
      cell: (pipe) => labelAt(categories, pipe),
      order: (pipe) => (categories.codes[pipe] < 0 ? NaN : categories.codes[pipe]),
    },
  ];
}

/** Shorter ids first, which puts numbers in their order at a fraction of a collator's cost. */
function idOrder(ids: string[]): (pipe: number) => number {
  let places: Int32Array | undefined;
  return (pipe) => {
    places ??= placesOf(
      [...indices(ids.length)].sort((a, b) => ids[a].length - ids[b].length || (ids[a] < ids[b] ? -1 : 1)),
      ids.length,
    );
    return places[pipe];
  };
}

const STUB_METRES = 10;

function PipeTable({ forecast, search, hideStubs }: { forecast: Forecast; search: string; hideStubs: boolean }) {
  const { shown, places, pipe, pick } = useSelection();
  const rateColumn = useRateColumn();
  const { pipes } = forecast;
  const items = useMemo(() => {
    if (search === '') return hideStubs ? shown.filter((at) => pipes.length[at] >= STUB_METRES) : shown;
    const matchers = [pipes.street, pipes.dma, pipes.material].map(({ codes, labels }) => ({
      codes,
      hits: labels.map((label) => unaccented(label).includes(search)),
    }));
    return shown.filter(
      (at) => matchers.some(({ codes, hits }) => hits[codes[at]]) || unaccented(pipes.ids[at]).includes(search),
    );
  }, [shown, pipes, search, hideStubs]);
  const columns = useMemo((): TableColumn[] => {
    const past = sumBy(forecast.breaks.pipe, pipes.ids.length);
    return [
      numberColumn(t`Rank`, 62, (at) => places[at] + 1, fixed, true),
      { title: t`Pipe`, width: 86, rising: true, cell: (at) => pipes.ids[at], order: idOrder(pipes.ids) },
      rateColumn((at) => forecast.rate[at]),
      numberColumn(
        t`Chance`,
        70,
        (at) => forecast.probability[at],
        (chance) => percent(chance, 1),
      ),
      numberColumn(t`Past`, 52, (at) => past[at], fixed),
      numberColumn(t`Length ${lengthUnit()}`, 86, (at) => inLengthUnit(pipes.length[at]), rounded),
      numberColumn(`Ø ${diameterUnit()}`, 62, (at) => pipes.diameter[at], diameterFigure),
      numberColumn(
        t`Laid`,
        56,
        (at) => yearOf(pipes.installed[at]),
        (year) => String(year || '–'),
        true,
      ),
      ...categoryColumn(t`Material`, 104, {
        ...pipes.material,
        labels: pipes.material.labels.map((label) => translate(catalogued(label))),
      }),
      ...categoryColumn('DMA', 84, pipes.dma),
      ...categoryColumn(t`Street`, undefined, pipes.street),
    ];
  }, [forecast, pipes, places, rateColumn]);
  return (
    <DataTable
      label={t`Pipes by risk`}
      items={items}
      columns={columns}
      current={pipe}
      onPick={(at) => pick({ pipe: at, focus: [at] })}
    />
  );
}

function GroupTable({ forecast, by, search }: { forecast: Forecast; by: 'street' | 'dma'; search: string }) {
  const { shown, street, dmaCode, choose, pick } = useSelection();
  const rateColumn = useRateColumn();
  const groups = useMemo(() => rollUp(forecast, by, shown), [forecast, by, shown]);
  const items = useMemo(
    () => indices(groups.length).filter((at) => unaccented(groups[at].name).includes(search)),
    [groups, search],
  );
  const columns = useMemo(
    (): TableColumn[] => [
      numberColumn(t`Rank`, 62, (at) => at + 1, fixed, true),
      {
        title: by === 'dma' ? 'DMA' : t`Street`,
        rising: true,
        cell: (at) => groups[at].name || t`(none)`,
        order: (at) => groups[at].code,
      },
      rateColumn((at) => groups[at].rate),
      numberColumn(t`Expected breaks`, 124, (at) => groups[at].expected, rounded),
      {
        title: t`90% range`,
        width: 96,
        numeric: true,
        cell: (at) => t`${fixed(groups[at].low)} to ${fixed(groups[at].high)}`,
      },
      numberColumn(t`Past`, 62, (at) => groups[at].pastBreaks, fixed),
      numberColumn(distanceUnit(), 70, (at) => inDistanceUnit(1000 * groups[at].km), rounded),
      numberColumn(t`Pipes`, 70, (at) => groups[at].pipes, fixed),
    ],
    [groups, by, rateColumn],
  );
  const onPick = (at: number) => {
    const { code, name } = groups[at];
    if (by === 'dma') return choose({ dma: code === dmaCode ? undefined : name });
    const group = shown.filter((pipe) => forecast.pipes.street.codes[pipe] === code);
    pick({ street: code, group, focus: group });
  };
  const current = groups.findIndex(({ code }) => code === (by === 'dma' ? dmaCode : street));
  return (
    <DataTable
      label={by === 'dma' ? t`DMAs by risk` : t`Streets by risk`}
      items={items}
      columns={columns}
      current={current}
      onPick={onPick}
    />
  );
}

export function RankingTables({
  forecast,
  unit: wanted,
  onUnit,
}: {
  forecast: Forecast;
  unit: Unit;
  onUnit(unit: Unit): void;
}) {
  const { shown } = useSelection();
  const [typed, setTyped] = useState('');
  const [hideStubs, setHideStubs] = useState(false);
  const search = unaccented(useDeferredValue(typed));
  const units = (
    [
      ['pipe', t`Pipes`],
      ['street', t`Streets`],
      ['dma', t`DMAs`],
    ] as const
  ).filter(([unit]) => unit === 'pipe' || forecast.pipes[unit].labels.length > 0);
  const unit = units.some(([name]) => name === wanted) ? wanted : 'pipe';
  return (
    <>
      <Group px={12} py={6} gap="sm" flex="none">
        <SegmentedControl
          aria-label={t`Rank`}
          value={unit}
          onChange={(value) => onUnit(value as Unit)}
          data={units.map(([value, label]) => ({ value, label }))}
        />
        <TextInput
          type="search"
          aria-label={t`Search the table`}
          placeholder={t`Id, street, DMA or material`}
          w={220}
          leftSection={<IconSearch size={14} />}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        {unit === 'pipe' && (
          <Checkbox
            label={t`Hide stubs under ${lengthText(STUB_METRES)}`}
            checked={hideStubs}
            onChange={(event) => setHideStubs(event.currentTarget.checked)}
          />
        )}
        <div className="fill" />
        <Hint>{translate(counted(shown.length, 'pipe'))}</Hint>
      </Group>
      {unit === 'pipe' ? (
        <PipeTable forecast={forecast} search={search} hideStubs={hideStubs} />
      ) : (
        <GroupTable key={unit} forecast={forecast} by={unit} search={search} />
      )}
    </>
  );
}
