import { describe, expect, test } from 'vitest';
import { DAY, isoDate } from '../../calendar';
import { read } from '../../tables.fixture';

const PIPES = `pipe_id,function,status,installed,wkt
main,Main,Active,1960,"LINESTRING (1000 1000, 1100 1000)"
service,Service,Active,1960,"LINESTRING (1050 1000, 1050 1020)"
dead,Main,Abandoned,1930,"LINESTRING (1000 990, 1040 990)"
trench,Main,Abandoned,1930,"LINESTRING (1060 1000, 1100 1000)"
paper,Main,Proposed,,"LINESTRING (1000 1003, 1040 1003)"
new,Main,Active,2018,"LINESTRING (1000 1200, 1100 1200)"
far,Main,Active,1960,"LINESTRING (1000 1300, 1100 1300)"`;
const onPipes = ({ records: { pipes, breaks } }) => Array.from(breaks.pipe, (pipe) => pipes.ids[pipe]);

test('a pipe that is left out keeps its breaks from the main beside it', async () => {
  const breaks = 'date,x,y\n2015-01-05,1050,1015\n2015-02-05,1020,990\n2015-03-05,1080,1000\n2015-04-05,1020,1003';
  expect(onPipes(await read(PIPES, breaks))).toEqual(['service', 'main', 'main']);
  const filters = [{ column: 'function', values: ['Service'], exclude: true }];
  const mains = await read(PIPES, breaks, { pipes: { filters } });
  expect(onPipes(mains)).toEqual(['main', 'main']);
  expect([mains.findings('breaks', /filtered out/), mains.findings('breaks', /no longer in/)]).toEqual([[2], [3]]);
  expect(mains.records.removedBreaks).toHaveLength(1);
});

describe('a moved break', () => {
  const header = 'job,date_reported,repair_date,x,y';
  const first = 'J1,2015-01-05,2015-01-09,1010,1000';
  const second = 'J2,2016-01-05,2016-01-09,1010,1000';
  const log = (...rows) => [header, ...rows].join('\n');
  const moved = async (breaks, mapping = {}, to = 'far') => {
    const { matches } = await read(PIPES, log(first, second));
    return read(PIPES, breaks, { breaks: { ...mapping, moves: { [matches[0].key]: to } } });
  };
  const byRepair = { roles: { date: 'repair_date' } };

  test('outlasts a change of the Date column', async () =>
    expect(onPipes(await moved(log(first, second), byRepair))).toEqual(['far', 'main']));

  test.each([
    ['in another order', [second, first]],
    ['with its date corrected', ['J1,2014-05-01,2014-05-02,1010,1000', second]],
    ['with its position corrected', ['J1,2015-01-05,2015-01-09,1012,1001', second]],
    ['renumbered', ['J8,2015-01-05,2015-01-09,1010,1000', second]],
  ])('outlasts an export %s', async (_, rows) => expect(onPipes(await moved(log(...rows)))).toEqual(['far', 'main']));

  test('is found by a key of day and place alone, under either Date column', async () => {
    const moves = { [`${Date.parse('2015-01-05') / DAY} 1010.000000 1000.000000`]: 'far' };
    for (const mapping of [{ moves }, { moves, ...byRepair }]) {
      const result = await read(PIPES, log(first, second), { breaks: mapping });
      expect([onPipes(result), result.matches[0].key]).toEqual([['far', 'main'], Object.keys(moves)[0]]);
    }
  });

  test('is reported if it is gone, and its move does not pass to another', async () => {
    const result = await moved(log(second));
    expect([onPipes(result), result.lostMoves.length]).toEqual([['main'], 1]);
  });

  test.each([
    ['new', /no longer applies.*laid on 2018-01-01/],
    ['nowhere', /no longer applies.*"nowhere"/],
  ])('is reported if it cannot be on the pipe "%s"', async (to, reason) =>
    expect((await moved(log(first, second), {}, to)).findings('breaks', reason)).toEqual([2]),
  );
});

describe('breaks at one point', () => {
  const pile = (count) => {
    const rows = Array.from({ length: count }, (_, at) => `${isoDate(Date.parse('2015') + 3 * at * DAY)},1010,1000`);
    return ['date,x,y', '2015-06-01,1010,1300', ...rows].join('\n');
  };

  test('have no place if there are hundreds, unless the user vouches for them', async () => {
    const result = await read(PIPES, pile(300));
    expect([onPipes(result), result.records.unplacedBreaks.length]).toEqual([['far'], 300]);
    expect(result.findings('breaks', /"1010, 1000"/)).toHaveLength(300);
    const answers = { 'shared-position:position': 'keep' };
    expect(onPipes(await read(PIPES, pile(300), { breaks: { answers } }))).toHaveLength(301);
  });

  test('are used if there are ten', async () => expect(onPipes(await read(PIPES, pile(10)))).toHaveLength(11));
});
