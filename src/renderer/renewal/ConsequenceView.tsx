import { UnstyledButton } from '@mantine/core';
import { useMemo, useState } from 'react';
import { bandLabels, CLASS_WIDTHS, rateTitle } from '../../core/charts/classes';
import { descendingOrder, sumBy, tabulate } from '../../core/numeric/arrays';
import type { Forecast } from '../../core/pipes/forecast';
import { riskClass } from '../../core/pipes/settings';
import { costBands } from '../../core/renewal/consequence/prices';
import { type Appraisal, PLACEHOLDER_WARNING } from '../../core/renewal/programme/appraisal';
import { labelAt } from '../../core/table/categories';
import { msg } from '../../core/wording/message';
import { compact, fixed, money, rounded } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import { distanceUnit, inDistanceUnit, perDistanceUnit, rateFigure } from '../../core/wording/units';
import { useProject } from '../api/project';
import { Legend } from '../map/Legend';
import { MapView } from '../map/MapView';
import { viewOf } from '../map/shapes';
import { Tabs } from '../ui/Choice';
import { DataTable, numberColumn } from '../ui/DataTable';
import { Figure, Hint, Panel } from '../ui/Panel';
import { usePalette } from '../ui/theme';

const LAYERS = { likelihood: msg`Likelihood`, consequence: msg`Consequence`, risk: msg`Risk` };
const LEVELS = [0, 1, 2, 3, 4];

function RiskMatrix({
  metres,
  cells,
  onCells,
}: {
  metres: Float64Array;
  cells: number[];
  onCells(cells: number[]): void;
}) {
  const { risk } = usePalette();
  return (
    <table className="matrix" aria-label={t`Length by likelihood and consequence`}>
      <tbody>
        {LEVELS.toReversed().map((likelihood) => (
          <tr key={likelihood}>
            <th scope="row">{likelihood + 1}</th>
            {LEVELS.map((consequence) => {
              const cell = 5 * likelihood + consequence;
              const chosen = cells.includes(cell);
              return (
                <td
                  key={cell}
                  style={{
                    padding: 0,
                    background: `color-mix(in srgb, ${risk[(likelihood + consequence) >> 1]} 30%, transparent)`,
                  }}
                >
                  <UnstyledButton
                    className="cell"
                    aria-pressed={chosen}
                    aria-label={t`Likelihood ${likelihood + 1}, consequence ${consequence + 1}`}
                    onClick={() => onCells(chosen ? cells.filter((other) => other !== cell) : [...cells, cell])}
                  >
                    {metres[cell] > 0
                      ? fixed(inDistanceUnit(metres[cell]), inDistanceUnit(metres[cell]) < 10 ? 1 : 0)
                      : '–'}
                  </UnstyledButton>
                </td>
              );
            })}
          </tr>
        ))}
        <tr>
          <td />
          {LEVELS.map((level) => (
            <th key={level} scope="col">
              {level + 1}
            </th>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

export function ConsequenceView({
  forecast: { pipes, rate },
  appraisal: { perBreak, costs, basis, placeholders },
}: {
  forecast: Forecast;
  appraisal: Appraisal;
}) {
  const { bands, currency } = useProject().settings;
  const palette = usePalette();
  const { geometry } = pipes;
  const [layer, setLayer] = useState<keyof typeof LAYERS>('risk');
  const [cells, setCells] = useState<number[]>([]);
  const [picked, setPicked] = useState<number>();
  const [view, setView] = useState(() => (geometry ? viewOf(geometry) : null));
  const measures = useMemo(() => {
    const edges = costBands(costs, bands);
    const perKm = rate.map((breaks, pipe) => (breaks * perBreak[pipe]) / 100);
    const cellOf = tabulate(
      Int32Array,
      rate.length,
      (pipe) => 5 * (riskClass(rate[pipe], bands) - 1) + riskClass(perBreak[pipe], edges.consequence) - 1,
    );
    return {
      cellOf,
      order: descendingOrder(perKm),
      yearly: perKm.map((cost, pipe) => (cost * pipes.length[pipe]) / 1000),
      likelihood: { values: rate, bands, title: rateTitle(), format: rateFigure },
      consequence: { values: perBreak, bands: edges.consequence, title: t`Cost of one break`, format: compact },
      risk: {
        values: perKm,
        bands: edges.risk,
        title: t`Expected cost per ${distanceUnit()} a year`,
        format: (cost: number) => compact(perDistanceUnit(cost)),
      },
    };
  }, [rate, perBreak, costs, bands, pipes]);
  const { cellOf, order, yearly, [layer]: shown } = measures;
  const items = useMemo(
    () => order.filter((pipe) => cells.length === 0 || cells.includes(cellOf[pipe])),
    [order, cells, cellOf],
  );
  const drawings = useMemo(() => {
    const pens = [
      { colour: palette.grid, size: 1 },
      ...palette.risk.map((colour, level) => ({ colour, size: CLASS_WIDTHS[level] })),
    ];
    const penOf = (pipe: number) =>
      cells.length === 0 || cells.includes(cellOf[pipe]) ? riskClass(shown.values[pipe], shown.bands) : 0;
    return geometry ? [{ geometry, pens, penOf }] : [];
  }, [geometry, palette, cells, cellOf, shown]);
  const halo = useMemo(
    () =>
      geometry && picked !== undefined
        ? [{ geometry, only: [picked], pens: [{ colour: `${palette.accent}99`, size: 10 }] }]
        : [],
    [geometry, picked, palette],
  );
  const labels = bandLabels(shown.bands, shown.format);
  return (
    <div className="row fill">
      <div className="column fill">
        {geometry && (
          <MapView
            label={t`Map of likelihood, consequence or risk`}
            drawings={drawings}
            highlights={halo}
            view={view}
            geographic={geometry.geographic}
            onPick={(probe) => setPicked(probe(geometry)[0])}
            tooltip={(probe) => pipes.ids[probe(geometry)[0]]}
          >
            <Legend
              title={shown.title}
              entries={palette.risk.map((colour, level) => ({ colour, label: labels[level] })).reverse()}
            />
          </MapView>
        )}
        <div className={geometry ? 'column below' : 'column fill'}>
          <DataTable
            label={t`Pipes by risk`}
            items={items}
            current={picked}
            onPick={(pipe) => {
              setPicked(pipe);
              if (geometry) setView(viewOf(geometry, [pipe]));
            }}
            columns={[
              { title: t`Pipe`, width: 110, cell: (pipe) => pipes.ids[pipe] },
              { title: t`Place`, cell: (pipe) => labelAt(pipes.street, pipe) || labelAt(pipes.dma, pipe) },
              numberColumn(rateTitle(), 200, (pipe) => rate[pipe], rateFigure),
              numberColumn(t`Cost of one break`, 150, (pipe) => perBreak[pipe], fixed),
              numberColumn(t`Expected cost a year`, 170, (pipe) => yearly[pipe], rounded),
            ]}
          />
        </div>
      </div>
      <aside className="side" aria-label={t`Details`}>
        <Panel title={t`Colour the map by`}>
          <Tabs value={layer} labels={LAYERS} onChange={setLayer} />
        </Panel>
        <Panel title={t`Risk matrix`} aside={<Hint>{distanceUnit()}</Hint>}>
          <RiskMatrix metres={sumBy(cellOf, 25, pipes.length)} cells={cells} onCells={setCells} />
          <Hint>{t`Likelihood runs up, and consequence across. Click cells to filter the map.`}</Hint>
          <Figure
            value={money(
              items.reduce((total, pipe) => total + yearly[pipe], 0),
              currency,
            )}
            label={t`expected cost a year, of the pipes shown`}
          />
        </Panel>
        <Panel title={t`What it rests on`}>
          {[...basis, ...(placeholders ? [PLACEHOLDER_WARNING] : [])].map((line) => (
            <Hint key={translate(line)}>{translate(line)}</Hint>
          ))}
          <Hint>{t`Add valves, customers, roads or an EPANET model on the Data screen to improve it.`}</Hint>
        </Panel>
      </aside>
    </div>
  );
}
