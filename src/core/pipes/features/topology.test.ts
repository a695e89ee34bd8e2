import { expect, test } from 'vitest';
import { csv, read } from '../../tables.fixture';
import { findTopology, junctionInputs } from './topology';

test('N0 and RD follow from the lines, taps along a main included', async () => {
  const lines =
    'pipe_id,diameter_mm,wkt\nmain,200,"LINESTRING (100 100, 200 100)"\nnext,150,"LINESTRING (200 100, 300 100)"\ntap,25,"LINESTRING (150 100.1, 150 110)"';
  const { pipes } = (await read(await csv(lines), 'pipe_id,date\ntap,2020-01-05')).records;
  const { connections, feeder } = junctionInputs(findTopology(pipes, pipes.geometry), pipes, Uint8Array.of(1, 1, 1));
  expect([[...connections], [...feeder]]).toEqual([
    [2, 1, 1],
    [200, 200, 200],
  ]);
});
