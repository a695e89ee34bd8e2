import { expect, test } from 'vitest';
import { cells, open } from '../../../tables.fixture';
import { joinTables } from './join';

const csv = (header, from, to, rest) =>
  [header, ...Array.from({ length: to - from }, (_, at) => `P${from + at},${rest}`)].join('\n');

test("a joined table's later exports correct and extend it, while another table joins beside it", async () => {
  const pipes = await open('pipes.csv', csv('pipe_id,length_m', 0, 40, 100));
  const others = await Promise.all([
    open('soil.csv', csv('pipe_id,soil', 0, 30, 'clay')),
    open('pressure.csv', csv('pipe_id,bar', 0, 40, 4)),
    open('soil in May.csv', csv('pipe_id,soil', 20, 40, 'sand')),
  ]);
  const { table } = await joinTables(pipes, others, {});
  expect(table.columns.map(({ name }) => name)).toEqual(['pipe_id', 'length_m', 'soil', 'bar']);
  expect(cells(table, 'soil')).toEqual([...new Array(20).fill('clay'), ...new Array(20).fill('sand')]);
});
