import type { Mode } from '../structures/modes';
import { isFlagged, type Monitoring } from '../structures/monitor';
import type { Structure } from '../structures/structure';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import { WARNING_SERIES } from './palette';
import { type Chart, plot } from './plot';

export function modeChart({ kind }: Structure, positions: number[], modes: Mode[]): Chart {
  const along = {
    name: kind === 'beam' ? t`Metres along the beam` : t`Floor`,
    whole: true,
    min: 0,
    max: positions.at(-1),
  };
  const moved = { name: t`Movement`, min: -1, max: 1 };
  const upright = kind !== 'beam';
  return plot({
    label: t`Mode shapes`,
    x: upright ? moved : along,
    y: upright ? along : moved,
    series: modes.map(({ hertz, shape }) => ({
      name: `${short(hertz)} Hz`,
      x: upright ? shape : positions,
      y: upright ? positions : shape,
    })),
  });
}

const recordNumbers = ({ labels }: Monitoring) => labels.map((_, row) => row + 1);
const recordAxis = () => ({ name: t`Record`, whole: true, min: 0 });

export function departureChart(monitoring: Monitoring): Chart {
  const { distances, limit, healthy } = monitoring;
  const x = recordNumbers(monitoring);
  return plot({
    label: t`Distance of each record from the healthy state`,
    x: recordAxis(),
    y: { name: t`Distance`, format: short },
    series: [
      {
        name: t`Within the limit`,
        x,
        y: distances.map((distance, row) => (isFlagged(monitoring, row) ? NaN : distance)),
        style: 'points',
      },
      {
        name: t`Flagged`,
        x,
        y: distances.map((distance, row) => (isFlagged(monitoring, row) ? distance : NaN)),
        style: 'points',
        colour: WARNING_SERIES,
      },
    ],
    limits: [{ y: limit, label: t`limit` }],
    spans: [{ from: 0, to: healthy + 0.5, label: t`learned as healthy` }],
  });
}

export function driftChart(monitoring: Monitoring): Chart {
  return plot({
    label: t`Each frequency, as a share of its first value`,
    x: recordAxis(),
    y: { name: t`Share of first value`, tight: true, format: short },
    series: monitoring.modes.map(({ name, hertz }) => {
      const first = hertz.find((value) => value > 0) ?? NaN;
      return { name, x: recordNumbers(monitoring), y: hertz.map((value) => value / first) };
    }),
  });
}
