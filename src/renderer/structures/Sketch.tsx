import { useMemo } from 'react';
import { modeChart } from '../../core/charts/structures';
import type { RecordDiagnosis } from '../../core/structures/diagnose';
import { elementEnds, supportsOf } from '../../core/structures/layout';
import { ModalModel } from '../../core/structures/modes';
import { type Beam, elementCount, type Structure } from '../../core/structures/structure';
import { percent } from '../../core/wording/numbers';
import { t } from '../../core/wording/translate';
import { ChartView } from '../ui/ChartView';
import { usePalette } from '../ui/theme';

const WIDTH = 800;
const HEIGHT = 170;
const MARGIN = 30;
const MODES_SHOWN = 4;

/** Where one element is drawn, and where its number and its chance of damage are written. */
interface Placement {
  box: { x: number; y: number; width: number; height: number };
  number: { x: number; y: number };
  chance: { x: number; y: number };
}

/** Where each element's ends lie across the drawing. */
function joints(beam: Beam): number[] {
  const ends = elementEnds(beam);
  return ends.map((end) => MARGIN + ((WIDTH - 2 * MARGIN) * end) / ends[ends.length - 1]);
}

function placeBeam(beam: Beam): Placement[] {
  const ends = joints(beam);
  return ends.slice(0, -1).map((left, at) => {
    const width = ends[at + 1] - left;
    const x = left + width / 2;
    return { box: { x: left, y: 68, width, height: 28 }, number: { x, y: 136 }, chance: { x, y: 58 } };
  });
}

function placeStoreys(count: number, height: number): Placement[] {
  const storey = (height - 30) / count;
  return Array.from({ length: count }, (_, at) => {
    const top = height - 20 - (at + 1) * storey;
    const y = top + storey / 2 + 4;
    return { box: { x: 320, y: top, width: 160, height: storey }, number: { x: 300, y }, chance: { x: 510, y } };
  });
}

function Supports({ beam }: { beam: Beam }) {
  const ends = joints(beam);
  return supportsOf(beam).map(({ end, kind }) => {
    const x = ends[end];
    if (kind === 'pin') return <path key={end} d={`M${x} 96l-11 20h22z`} />;
    return <rect key={end} x={end === 0 ? x - 12 : x} y={50} width={12} height={64} />;
  });
}

/** Each element is shaded by its chance of damage. */
export function Sketch({ structure, finding }: { structure: Structure; finding?: RecordDiagnosis }) {
  const { text, muted, grid, grades } = usePalette();
  const count = elementCount(structure);
  const height = structure.kind === 'beam' ? HEIGHT : Math.max(HEIGHT, 16 * count + 30);
  const placements = structure.kind === 'beam' ? placeBeam(structure) : placeStoreys(count, height);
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
      {placements.map(({ box, number, chance }, at) => {
        const found = finding?.candidates.find(({ element }) => element === at + 1);
        return (
          <g key={at}>
            <rect {...box} fill={grid} stroke={muted} />
            <rect {...box} fill={grades[2]} opacity={found?.probability ?? 0} />
            <text {...number} fill={muted}>
              {at + 1}
            </text>
            {found && finding?.alternatives.includes(at + 1) && (
              <text {...chance} fontWeight={650}>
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
