import { expect, test } from 'vitest';
import { encodingFor } from '../../pipes/features/encoding';
import { read, runner } from '../../tables.fixture';
import { exposureOf } from './exposure';
import { networkOf } from './network';

test.each([
  ['the median of the others', 'pipe_id,length_m,diameter_mm\na,10,\nb,10,100\nc,10,200\nd,10,600', 200],
  ['150 mm if there are no others', 'pipe_id,length_m\na,10\nb,10', 150],
])('to both forecasts and costs, a missing diameter is %s', async (_, register, expected) => {
  const { records, sides } = await read(register, 'pipe_id,date\na,2020-01-05');
  const exposure = await exposureOf(networkOf(records.pipes), { register: sides.pipes }, runner);
  expect(exposure.diameter[0]).toBe(expected);
  expect(encodingFor(records.pipes, Date.parse('2021')).diameter).toBe(expected);
});
