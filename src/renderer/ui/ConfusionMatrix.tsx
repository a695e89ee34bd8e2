import { fixed } from '../../core/wording/numbers';

interface Props {
  label: string;
  /** What happened, down the side, and what was predicted, along the top. */
  actual: string[];
  predicted: string[];
  counts: number[][];
}

/** Each cell is shaded by its share of its row. */
export function ConfusionMatrix({ label, actual, predicted, counts }: Props) {
  return (
    <table className="matrix" aria-label={label}>
      <thead>
        <tr>
          <td />
          {predicted.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {actual.map((name, row) => {
          const total = counts[row].reduce((sum, count) => sum + count, 0) || 1;
          return (
            <tr key={name}>
              <th scope="row">{name}</th>
              {predicted.map((column, at) => (
                <td
                  key={column}
                  style={{
                    background: `color-mix(in srgb, var(--accent) ${5 + (30 * counts[row][at]) / total}%, transparent)`,
                  }}
                >
                  {fixed(counts[row][at])}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
