import { useMemo } from 'react';
import { modeChart } from '../../core/charts/structures';
import type { Finding } from '../../core/structures/diagnose';
import { ModalModel } from '../../core/structures/modes';
import { type Beam, elementCount, type Structure } from '../../core/structures/structure';
import { percent } from '../../core/wording/numbers';
import { t } from '../../core/wording/translate';
import { ChartView } from '../ui/ChartView';
import { usePalette } from '../ui/theme';

const [WIDTH, HEIGHT, MARGIN] = [800, 170, 30];
const MODES_SHOWN = 4;

/** Where each element's ends lie across the drawing. */
function joints({ spans_m, elements_per_span }: Beam): number[] {
  const ends = [0];
  for (const span of spans_m)
    for (let at = 0; at < elements_per_span; at++) ends.push(ends[ends.length - 1] + span / elements_per_span);
  return ends.map((end) => MARGIN + ((WIDTH - 2 * MARGIN) * end) / ends[ends.length - 1]);
}

function Supports({ beam }: { beam: Beam }) {
  const ends = joints(beam).filter((_, at) => at % beam.elements_per_span === 0);
  return ends.map((x, at) => {
    const outer = at === 0 || at === ends.length - 1;
    if (!outer || beam.support === 'simply-supported') return <path key={x} d={`M${x} 96l-11 20h22z`} />;
    return at > 0 && beam.support === 'cantilever' ? null : (
      <rect key={x} x={at === 0 ? x - 12 : x} y={50} width={12} height={64} />
    );
  });
}

/** Each element is shaded by its chance of damage. */
export function Sketch({ structure, finding }: { structure: Structure; finding?: Finding }) {
  const { text, muted, grid, grades } = usePalette();
  const count = elementCount(structure);
  const ends = structure.kind === 'beam' && joints(structure);
  const height = ends ? HEIGHT : Math.max(HEIGHT, 16 * count + 30);
  const storey = (height - 30) / count;
  return (
    <svg
      role="img"
      aria-label={t`The structure, with damage shaded`}
      viewBox={`0 0 ${WIDTH} ${height}`}
      fill={text}
      fontSize={count > 20 ? 10 : 13}
      textAnchor="middle"
      style={{ maxHeight: 1.2 * height }}
    >
      {Array.from({ length: count }, (_, at) => {
        const found = finding?.candidates.find(({ element }) => element === at + 1);
        const box = ends
          ? { x: ends[at], y: 68, width: ends[at + 1] - ends[at], height: 28 }
          : { x: 320, y: height - 20 - (at + 1) * storey, width: 160, height: storey };
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + 4];
        return (
          <g key={at}>
            <rect {...box} fill={grid} stroke={muted} />
            <rect {...box} fill={grades[2]} opacity={found?.probability ?? 0} />
            <text x={ends ? x : 300} y={ends ? 136 : y} fill={muted}>
              {at + 1}
            </text>
            {found && finding?.alternatives.includes(at + 1) && (
              <text x={ends ? x : 510} y={ends ? 58 : y} fontWeight={650}>
                {percent(found.probability)}
              </text>
            )}
          </g>
        );
      })}
      <g fill={muted}>
        {structure.kind === 'beam' ? (
          <Supports beam={structure} />
        ) : (
          <rect x={300} y={height - 20} width={200} height={structure.base === 'free' ? 3 : 10} />
        )}
      </g>
    </svg>
  );
}

export function ModeShapes({
  structure,
  factors,
  height,
}: {
  structure: Structure;
  factors?: number[];
  height: number;
}) {
  const chart = useMemo(() => {
    const model = new ModalModel(structure);
    return modeChart(structure, model.positions, model.modes(MODES_SHOWN, factors));
  }, [structure, factors]);
  return <ChartView chart={chart} height={height} />;
}
