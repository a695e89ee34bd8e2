import { expect, test } from 'vitest';
import { isoDay } from '../calendar';
import { Random } from '../numeric/random';
import { TableReader } from '../table/reader';
import { rowsAsObjects } from '../table/table';
import { csv, fileOf } from '../tables.fixture';
import { predictionTable } from './model';
import { labModelFile } from './model-file';
import { runLab } from './run';
import { DEFAULT_LAB_SETTINGS } from './settings';

const random = new Random(1);
const readerOf = async (lines) => new TableReader(await csv(lines.join('\n')));
const TABLE = [
  'a,b,kind,product,above,third',
  ...Array.from({ length: 600 }, () => {
    const [a, b, kind] = [random.between(-2, 2), random.between(-2, 2), random.pick(['x', 'y', 'z'])];
    return [
      a.toFixed(4),
      b.toFixed(4),
      kind,
      (100 + a * b + (kind === 'z' ? 3 : 0)).toFixed(4),
      a + b > 0 ? 'yes' : 'no',
      ['low', 'mid', 'high'][Math.floor((a + 2) * 0.75)],
    ].join();
  }),
];
const train = async (settings, lines = TABLE) =>
  runLab(await readerOf(lines), { ...DEFAULT_LAB_SETTINGS, inputs: ['a', 'b', 'kind'], ...settings }, () => {});

test('a network learns what a line cannot, shows the true effect, and predicts new rows once saved', async () => {
  const { model, scores, baseline, effects } = await train({ target: 'product' });
  expect([scores.r2 > 0.99, baseline.r2 < 0.7]).toEqual([true, true]);
  expect(effects[2].y[2] - effects[2].y[0]).toBeCloseTo(3, 1);
  const saved = labModelFile.read(fileOf('a.lab', labModelFile.write(model)));
  const rows = rowsAsObjects(predictionTable(saved, await readerOf(['KIND,B,A', 'Z,1,1.5', 'new,1,9'])));
  expect(rows).toMatchObject([
    { predicted: expect.closeTo(104.5, 0.7), missing: null, out_of_range: null },
    { missing: 'kind', out_of_range: 'a' },
  ]);
});

test.each([
  [{ target: 'third' }],
  [{ target: 'third', model: 'elm', layers: [{ size: 80, transfer: 'tansig' }] }],
  [{ target: 'third', layers: [], output: 'compet' }],
  [{ target: 'above', layers: [], output: 'hardlim' }],
  [{ target: 'above', layers: [], output: 'hardlims' }],
])('classes are learned with %j', async (settings) => {
  expect((await train(settings)).scores.accuracy).toBeGreaterThan(0.85);
});

test('the time-lagged network uses the past of dated rows, in whatever order they come', async () => {
  const rain = Array.from({ length: 500 }, () => random.normal());
  const lines = rain
    .map((value, day) => `${isoDay(18_000 + day)},${value.toFixed(4)},${(rain[day - 2] ?? 0).toFixed(4)}`)
    .reverse();
  const { scores, baseline, dated } = await train({ target: 'flow', inputs: ['rain'], model: 'time-lagged' }, [
    'date,rain,flow',
    ...lines,
  ]);
  expect([dated, scores.r2 > 0.95, baseline.r2 < 0.2]).toEqual([true, true, true]);
});

test.each([
  [{ target: 'above', layers: [{ size: 3, transfer: 'hardlim' }] }, /A gradient cannot train a hardlim layer/],
  [{ target: 'product', output: 'logsig' }, /cannot reach every number/],
  [{ target: 'product', model: 'time-lagged' }, /needs dated rows/],
  [{ target: 'product', classes: true }, /from 2 to 20 categories/],
])('%j is refused', (settings, message) => expect(train(settings)).rejects.toThrow(message));
