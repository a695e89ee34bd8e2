import { describe, expect, test } from 'vitest';
import { readingOf } from '../../import/reading';
import { appendTables } from '../../table/append';
import { open, read } from '../../tables.fixture';
import { translate } from '../../wording/translate';
import { PIPE_ROLES } from './roles';

const PIPES = `pipe_id,function,status,material,installed,wkt
a,Main,Active,CI,1960,"LINESTRING (1000 1000, 1100 1000)"
b,Main,Abandoned,XX,1960,"LINESTRING (1000 1300, 1100 1300)"
c,Main,Active,XX,1960,"LINESTRING (1000 1600, 1100 1600)"
s,Service,Active,PE,1960,"LINESTRING (2000 2000, 2000 2020)"`;
const onPipes = ({ records: { pipes, breaks } }) => Array.from(breaks.pipe, (pipe) => pipes.ids[pipe]);
const said = ({ reader }) =>
  readingOf(reader).findings.map(({ effect, count, text }) => `${effect} ${count}: ${translate(text)}`);

test('with mains only, a break on a service line counts against no main, by position or by id', async () => {
  const breaks = `date,pipe_id,type,x,y
2015-01-05,,Main,1010,1000
2015-02-05,,Service,1020,1002
2015-03-05,a,Service,1030,1002`;
  const filters = [{ column: 'function', values: ['Main'], exclude: false }];
  const filtered = await read(PIPES, breaks, { pipes: { filters } });
  const absent = await read(PIPES.replace(/\ns,.*/, ''), breaks);
  for (const result of [filtered, absent])
    expect([onPipes(result), result.findings('breaks', /on a service line/)]).toEqual([['a'], [3, 4]]);
});

test("the user's moves, meanings and materials are disclosed", async () => {
  const breaks = 'date,status,x,y\n2015-01-05,Done,1010,1000\n2015-02-05,Void,1020,1000';
  const { matches } = await read(PIPES, breaks);
  const { sides } = await read(PIPES, breaks, {
    pipes: {
      meanings: { 'status:Abandoned': 'active', 'status:Absent': 'active' },
      materials: { XX: 'Steel', PE: '', CI: 'Cast iron', Absent: 'PVC' },
    },
    breaks: { moves: { [matches[0].key]: 'c' }, meanings: { 'status:Void': 'repaired' } },
  });
  const own = (side) => said(side).filter((line) => line.includes(': You '));
  expect(own(sides.pipes)).toEqual([
    'noted 0: You set the meaning of "Abandoned" in status (1 row) to "In service"',
    'noted 0: You set the material "PE" (1 row) to count as unknown',
    'noted 0: You set the material "XX" (2 rows) to count as "Steel"',
  ]);
  expect(own(sides.breaks)).toEqual([
    'noted 0: You set the meaning of "Void" in status (1 row) to "A real break"',
    'assumed 1: You moved it to its pipe by hand',
  ]);
});

test('a row that is set aside is not also listed as kept', async () => {
  const pipes = 'pipe_id,length_m,status,installed\na,10,Active,1960\nb,10,Abandoned,old\nc,10,Active,soon';
  const more = ['d', 'e', 'f', 'g', 'h', 'i', 'j', 'k'].map((id) => `\n${id},10,Active,1970`).join('');
  const breaks = 'pipe_id,date\na,2020-01-05\na,2020-02-05\na,2020-03-05\na,2020-04-05\na,2020-13-45\na,';
  const { sides } = await read(pipes + more, breaks);
  expect(said(sides.breaks)).toEqual(['set aside 1: date is not a date ("2020-13-45")', 'set aside 1: It has no date']);
  expect(said(sides.pipes)).toContain('assumed 1: installed is not a date ("soon"), so it counts as missing');
});

describe('files in different units', () => {
  const stacked = async (first, second) =>
    appendTables([await open('a.csv', first), await open('b.csv', second)], PIPE_ROLES, {});

  test('are converted where every header states its unit', async () => {
    const table = await stacked(
      'pipe_id;Diameter (mm);Length (m)\na;1.200;12,5\nb;110,5;20',
      'pipe_id;Diameter (in);Length (ft)\nc;4;100\nd;1,5;12,5\ne;DN150;30 m',
    );
    const { pipes } = (await read(table, 'pipe_id,date\na,2020-01-05')).records;
    expect([...pipes.diameter]).toEqual([1200, 110.5, 101.6, 38.1, 150]);
    expect([...pipes.length]).toEqual([12.5, 20, 30.48, 3.81, 30]);
    expect(table.notes.map(translate).join()).toMatch(/b\.csv has "Diameter \(in\)".*converted/);
  });

  test('are refused if their lengths state no unit, since those may differ too', async () => {
    const both = stacked('pipe_id,Diameter (mm),Length\na,100,30', 'pipe_id,Diameter (in),Length\nb,6,100');
    await expect(both).rejects.toThrow(/"Length" states none/);
  });

  test.each(['Diameter', 'diameter_m'])('are refused beside %s, whose unit is not sure', async (header) => {
    const both = stacked('pipe_id,Diameter (mm)\na,100', `pipe_id,${header}\nb,150`);
    await expect(both).rejects.toThrow(/one name and unit/);
  });
});
