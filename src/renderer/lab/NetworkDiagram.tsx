import type { LabModel } from '../../core/lab/model';
import { encodedNames } from '../../core/lab/variables';
import { biasOf, inputNames, weightOf } from '../../core/lab/wiring';
import { extent } from '../../core/numeric/arrays';
import { short } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import { usePalette } from '../ui/theme';

const WIDTH = 900;
/** The room for names at each side, and the letters that fit in it. */
const LABELS = 170;
const LONGEST_NAME = 24;
/** A larger layer is drawn with only its first neurons. */
const MOST_SHOWN = 24;

/** A line for each weight: its width is the weight's size, and its colour the sign. */
export function NetworkDiagram({ model }: { model: LabModel }) {
  const { text, muted, background, series } = usePalette();
  const { network, target } = model;
  const names = inputNames(model);
  const all = [network.inputs, ...network.layers.map(({ size }) => size)];
  const sizes = all.map((size) => Math.min(MOST_SHOWN, size));
  const height = 34 + 20 * Math.max(6, ...sizes);
  const x = (layer: number) => LABELS + ((WIDTH - 2 * LABELS) * layer) / network.layers.length;
  const y = (layer: number, neuron: number) => 28 + ((height - 28) * (neuron + 0.5)) / sizes[layer];
  const [, largest] = extent(network.weights.map(Math.abs));
  const each = (layer: number) => Array.from({ length: sizes[layer] }, (_, neuron) => neuron);
  return (
    <svg
      role="img"
      aria-label={t`The network and its weights`}
      viewBox={`0 0 ${WIDTH} ${height}`}
      fill={text}
      fontSize={12}
    >
      {network.layers.flatMap((_, layer) =>
        each(layer + 1).flatMap((neuron) =>
          each(layer).map((input) => {
            const weight = weightOf(network, layer, neuron, input);
            return (
              <line
                key={`${layer} ${neuron} ${input}`}
                x1={x(layer)}
                y1={y(layer, input)}
                x2={x(layer + 1)}
                y2={y(layer + 1, neuron)}
                stroke={series[weight < 0 ? 1 : 0]}
                strokeWidth={0.3 + (4 * Math.abs(weight)) / (largest || 1)}
                opacity={0.7}
              >
                <title>{short(weight)}</title>
              </line>
            );
          }),
        ),
      )}
      {sizes.map((size, layer) => (
        <g key={layer}>
          <text x={x(layer)} y={13} textAnchor="middle" fill={muted}>
            {[
              all[layer] > size ? t`${size} of ${all[layer]}` : size,
              network.layers[layer - 1]?.transfer ?? t`inputs`,
            ].join(' ')}
          </text>
          {each(layer).map((neuron) => (
            <circle key={neuron} cx={x(layer)} cy={y(layer, neuron)} r={6} fill={background} stroke={text}>
              {layer > 0 && <title>{t`Bias ${short(biasOf(network, layer - 1, neuron))}`}</title>}
            </circle>
          ))}
        </g>
      ))}
      {each(0).map((input) => (
        <text key={input} x={LABELS - 12} y={y(0, input) + 4} textAnchor="end">
          {translate(names[input]).slice(0, LONGEST_NAME)}
        </text>
      ))}
      {encodedNames(target).map((name, output) => (
        <text key={name} x={WIDTH - LABELS + 12} y={y(sizes.length - 1, output) + 4}>
          {name.slice(0, LONGEST_NAME)}
        </text>
      ))}
    </svg>
  );
}
