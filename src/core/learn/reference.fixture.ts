// A network in plain float64, one row at a time, to check the kernels against.
const clamp = (n, low) => Math.min(1, Math.max(low, n));
const FUNCTIONS = {
  purelin: (n) => n,
  logsig: (n) => 1 / (1 + Math.exp(-n)),
  tansig: Math.tanh,
  poslin: (n) => Math.max(0, n),
  satlin: (n) => clamp(n, 0),
  satlins: (n) => clamp(n, -1),
  gaussian: (n) => Math.exp(-n * n),
  hardlim: (n) => Number(n >= 0),
  hardlims: (n) => (n >= 0 ? 1 : -1),
  compet: (n, _at, all) => Number(n === Math.max(...all)),
};

export function forward({ layers }, weights, row) {
  let at = 0;
  const neuron = (inputs) => [...inputs, 1].reduce((net, input) => net + input * weights[at++], 0);
  return layers.reduce(
    (inputs, { size, transfer }) => Array.from({ length: size }, () => neuron(inputs)).map(FUNCTIONS[transfer]),
    row,
  );
}

export const rowOf = (columns, row) => columns.map((column) => column[row]);

export function totalLoss(network, weights, { inputs, targets, weights: rowWeights, offsets }, loss) {
  return inputs[0].reduce((total, _, row) => {
    const terms = forward(network, weights, rowOf(inputs, row)).map((output, k) => {
      const shifted = output + (offsets?.[row] ?? 0);
      return loss === 'poisson' ? Math.exp(shifted) - targets[k][row] * shifted : (shifted - targets[k][row]) ** 2 / 2;
    });
    return total + (rowWeights?.[row] ?? 1) * terms.reduce((a, b) => a + b);
  }, 0);
}

/** By central differences. */
export function slope(of, weights, at) {
  const above = of(weights.with(at, weights[at] + 1e-6));
  const below = of(weights.with(at, weights[at] - 1e-6));
  return (above - below) / 2e-6;
}

export const randomColumns = (count, rows, draw) =>
  Array.from({ length: count }, () => Float32Array.from({ length: rows }, draw));
