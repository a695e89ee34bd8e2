import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY, isoDate } from '../../calendar';
import { exportRulesOf } from '../../intake/stack';
import { Random } from '../../numeric/random';
import { cellText } from '../../table/table';
import { caseFile, cells, open } from '../../tables.fixture';
import { translate } from '../../wording/translate';
import { combineExports } from './combine';

const text = (path) => new TextDecoder().decode(caseFile(`second-export/${path}`).bytes);
const withoutIds = (csv) => csv.replace(/^[^,\n]*,/gm, '');
const rowsOf = ({ columns, rowCount }) =>
  Array.from({ length: rowCount }, (_, row) => columns.map((column) => cellText(column, row)).join());
const linesOf = (csv) => csv.trim().split(/\r?\n/).slice(1);

async function combined(kind, ...texts) {
  const tables = await Promise.all(texts.map((csv, at) => open(`${at}.csv`, csv)));
  const result = combineExports(tables, exportRulesOf(kind));
  return { ...result, rows: rowsOf(result.table), update: result.updates.at(-1) };
}

describe('break logs', () => {
  test('a re-export has each record once, as corrected', async () => {
    const { rows, update, isUsed } = await combined('breaks', text('breaks-first.csv'), text('breaks-again.csv'));
    expect(rows).toEqual(linesOf(text('breaks-again.csv')));
    expect(update).toMatchObject({
      effect: 'replaces',
      added: 20,
      changed: 3,
      unchanged: 67,
      gone: 0,
      idColumn: 'incident_id',
    });
    expect(isUsed).toEqual([false, true]);
  });

  test('so it does with no ids, where a corrected date or pipe is one record gone and another added', async () => {
    const { rows, update } = await combined(
      'breaks',
      withoutIds(text('breaks-first.csv')),
      withoutIds(text('breaks-again.csv')),
    );
    expect(rows).toEqual(linesOf(withoutIds(text('breaks-again.csv'))));
    expect(update).toMatchObject({ effect: 'replaces', added: 22, changed: 1, gone: 2 });
  });

  test('a file of new months extends the history', async () => {
    const { rows, update } = await combined('breaks', text('breaks-first.csv'), text('later/breaks-first.csv'));
    expect([rows.length, update]).toEqual([90, expect.objectContaining({ effect: 'extends', added: 20, kept: 70 })]);
  });

  test('a file of a few corrections changes those records in their places, and no others', async () => {
    const { rows, update } = await combined(
      'breaks',
      text('breaks-first.csv'),
      'incident_id,pipe_id,date,status\nJ3,P2,2012-09-30,Done\nJ40,P1,2016-01-02,Cancelled\nJ5,P60,2012-11-28,Done',
    );
    expect(update).toMatchObject({ effect: 'corrects', added: 0, changed: 3, gone: 0 });
    expect([rows.length, rows[3], rows[40]]).toEqual([70, 'J3,P2,2012-09-30,Done', 'J40,P1,2016-01-02,Cancelled']);
  });

  test('a record deleted from within the span of a re-export is gone, and those before it stay', async () => {
    const [header, ...lines] = text('breaks-first.csv').trim().split(/\r?\n/);
    const { rows, update } = await combined(
      'breaks',
      text('breaks-first.csv'),
      [header, ...lines.slice(30).toSpliced(9, 1)].join('\n'),
    );
    expect([rows, update.gone]).toEqual([lines.toSpliced(39, 1), 1]);
  });

  test('an older export, given later, undoes no correction', async () => {
    const { rows, update, isUsed } = await combined('breaks', text('breaks-again.csv'), text('breaks-first.csv'));
    expect([rows, update.effect, isUsed]).toEqual([linesOf(text('breaks-again.csv')), 'predates', [true, false]]);
  });

  test('nor does an older rolling window, beside the whole history', async () => {
    const [header, ...lines] = text('breaks-again.csv').trim().split(/\r?\n/);
    const file = (rows) => [header, ...rows].join('\n');
    const corrected = lines.with(60, lines[60].replace('Done', 'Cancelled'));
    const { rows } = await combined(
      'breaks',
      file(lines.slice(0, 75)),
      file(corrected.slice(45)),
      file(lines.slice(40, 80)),
    );
    expect(rows).toEqual(corrected);
  });

  test('a cancellation among new months finds its break with no id', async () => {
    const { rows } = await combined(
      'breaks',
      'pipe_id,date,status\nA,2020-03-14,Done',
      'pipe_id,date,status\nA,2020-03-14,Cancelled\nB,2020-04-15,Done\nC,2020-04-16,Done',
    );
    expect(rows).toEqual(['A,2020-03-14,Cancelled', 'B,2020-04-15,Done', 'C,2020-04-16,Done']);
  });

  test('a mistyped year does not make the export that corrects it the older', async () => {
    const mistyped = withoutIds(text('breaks-first.csv')).replace('2012-04-15', '2042-04-15');
    const { rows } = await combined('breaks', mistyped, withoutIds(text('breaks-again.csv')));
    expect(rows).toEqual(expect.arrayContaining(linesOf(withoutIds(text('breaks-again.csv')))));
  });

  test("a date of repair is no id, so another crew's breaks on the same days are kept", async () => {
    const log = (crew) =>
      `pipe_id,break_date,repair_date\n${[11, 13, 15, 17].map((day) => `${crew}${day},2020-03-${day},2020-04-${day}`).join('\n')}`;
    expect((await combined('breaks', log('A'), log('B'))).rows).toHaveLength(8);
  });

  test('job numbers that start again each year are no ids', async () => {
    const year = (first) =>
      `incident_id,pipe_id,date\n${[1, 2, 3, 4].map((job) => `${job},P${first + job},${first}-0${job}-15`).join('\n')}`;
    expect((await combined('breaks', year(2020), year(2021))).rows).toHaveLength(8);
  });

  test('a log of years alone is not doubled, even if each export makes its own ids, and equal records stay two', async () => {
    const log = (mark, count) =>
      `guid,pipe_id,year\n${Array.from({ length: count }, (_, at) => `${mark}${at},P${at % 5},${2000 + Math.floor(at / 10)}`).join('\n')}`;
    expect((await combined('breaks', log('a', 60), log('b', 75))).rows).toEqual(linesOf(log('b', 75)));
  });

  test('the same records match however the next export writes them', async () => {
    const { rows } = await combined(
      'breaks',
      'pipe_id,date\n007,2020-03-04\n8,2020-03-25',
      'OBJECTID;Break date;Pipe ID\n1;25/03/2020;8.0\n2;04/03/2020;7',
    );
    expect(rows).toHaveLength(2);
  });

  test('any split of a log into overlapping exports, under any names and in any order, gives the whole log', async () => {
    const splits = fc.record({
      seed: fc.nat(),
      count: fc.integer({ min: 20, max: 150 }),
      id: fc.constantFrom('incident_id', 'ref', undefined),
      yearOnly: fc.boolean(),
      by: fc.constantFrom('date', 'row', 'district'),
      cuts: fc.array(fc.tuple(fc.nat(100), fc.nat(60)), { minLength: 1, maxLength: 4 }),
      names: fc.array(fc.constantFrom('breaks.csv', 'export (2).csv', 'a.txt'), { minLength: 5, maxLength: 5 }),
    });
    const property = fc.asyncProperty(splits, async ({ seed, count, id, yearOnly, by, cuts, names }) => {
      const random = new Random(seed);
      const made = Array.from({ length: count }, (_, at) => {
        const date = isoDate(Date.UTC(2005) + random.below(5000) * DAY).slice(0, yearOnly ? 4 : 10);
        const pipe = random.below(25);
        return { id: `J${at}`, pipe: `P${pipe}`, date, district: `D${pipe % 4}` };
      });
      const line = (one) => [...(id ? [one.id] : []), one.pipe, one.date, one.district].join();
      // Two rows that are the same to the letter, cut apart, could not be told from one row exported twice.
      const log = by === 'row' ? [...new Map(made.map((one) => [line(one), one])).values()] : made;
      const keyOf = (one, at) => (by === 'row' ? at : one[by]);
      const keys = [...new Set(log.map(keyOf))].sort((a, b) => (a < b ? -1 : 1));
      const edges = [[0, 0], ...cuts.toSorted(([a], [b]) => a - b), [100, 0]].map((cut) =>
        cut.map((share) => Math.round((share * keys.length) / 100)),
      );
      const parts = edges.slice(1).map(([end], at) => {
        const [start, overlap] = edges[at];
        const wanted = keys.slice(Math.max(0, start - overlap), end);
        return log.filter((one, row) => wanted.includes(keyOf(one, row)));
      });
      const header = [...(id ? [id] : []), 'pipe_id', 'date', 'district'].join();
      const given = random.shuffle(Int32Array.from(parts.keys()));
      const files = Array.from(given, (at) => parts[at]).filter(({ length }) => length > 0);
      const tables = await Promise.all(
        files.map((part, at) => open(names[at], [header, ...part.map(line)].join('\n'))),
      );
      expect(rowsOf(combineExports(tables, exportRulesOf('breaks')).table).sort()).toEqual(log.map(line).sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('registers', () => {
  const register = (from, to, size = 150) =>
    `pipe_id,length_m,diameter_mm\n${Array.from({ length: to - from }, (_, at) => `P${from + at},${from + at + 10},${size}`).join('\n')}`;

  test('a newer register replaces the older, and its missing pipes are gone', async () => {
    const { rows, update } = await combined('pipes', register(0, 50), register(3, 55));
    expect([rows, update]).toEqual([
      linesOf(register(3, 55)),
      expect.objectContaining({ effect: 'replaces', added: 5, gone: 3 }),
    ]);
  });

  test("another district's, or a part of it, loses no pipe", async () => {
    expect((await combined('pipes', register(0, 50), register(50, 70))).rows).toHaveLength(70);
    const { table } = await combined('pipes', register(0, 50), register(10, 40, 200));
    expect(cells(table, 'diameter_mm').filter((size) => size === '200')).toHaveLength(30);
    expect(table.rowCount).toBe(50);
  });

  test("a district's next export drops its own missing pipes, and none of a small neighbour's", async () => {
    const { rows } = await combined('pipes', register(0, 50), register(50, 55), register(2, 50));
    expect(rows).toEqual(linesOf(register(2, 55)));
  });

  test('a table of corrected attributes keeps the columns that it lacks', async () => {
    const { rows } = await combined('pipes', register(0, 3), 'pipe_id,diameter_mm\nP0,90\nP1,150\nP2,110');
    expect(rows).toEqual(['P0,10,90', 'P1,11,150', 'P2,12,110']);
  });

  test('a table of lines between two exports of a register doubles nothing', async () => {
    const lines = `pipe_id,wkt\n${Array.from({ length: 20 }, (_, at) => `P${at},"LINESTRING(${at} 1, ${at} 2)"`).join('\n')}`;
    const { update, table } = await combined('pipes', register(0, 20), lines, register(1, 22));
    expect([table.rowCount, update]).toEqual([21, expect.objectContaining({ added: 2, changed: 0, gone: 1 })]);
  });

  test('a register may change its units when it replaces the older whole', async () => {
    const { rows } = await combined(
      'pipes',
      'pipe_id,length_m,installed\nA,3.048,1970',
      'pipe_id,length_ft,installed\nA,10,1970',
    );
    expect(rows).toEqual(['A,10,1970']);
  });
});

describe('readings', () => {
  test('a later reading takes the place of the earlier, and a gap erases nothing', async () => {
    const { rows, update } = await combined(
      'series',
      'time,North,South\n2024-01-01 00:00,1,5\n2024-01-01 01:00,2,6\n2024-01-01 02:00,3,7',
      'time,North,South\n2024-01-01 01:00,20,\n2024-01-01 02:00,3,7\n2024-01-01 03:00,4,8',
    );
    expect(rows.map((row) => row.slice(11))).toEqual(['00:00,1,5', '01:00,20,6', '02:00,3,7', '03:00,4,8']);
    expect(update).toMatchObject({ effect: 'corrects', added: 1, changed: 1 });
  });

  test('a file for each meter, or each station, loses none', async () => {
    const wide = await combined(
      'series',
      'time,North\n2024-01-01,1\n2024-01-02,2',
      'time,South\n2024-01-01,5\n2024-01-02,6',
    );
    expect(wide.rows).toEqual(['2024-01-01,1,5', '2024-01-02,2,6']);
    const long = await combined(
      'series',
      'time,station,flow\n2024-01-01,A,1\n2024-01-02,A,2',
      'time,station,flow\n2024-01-01,B,5\n2024-01-02,B,6',
    );
    expect(long.rows).toHaveLength(4);
  });

  test("a logger's code for a gap erases nothing", async () => {
    const { rows } = await combined(
      'series',
      'time,flow\n2024-01-01,1\n2024-01-02,2',
      'time,flow\n2024-01-02,-9999\n2024-01-03,3',
    );
    expect(rows).toEqual(['2024-01-01,1', '2024-01-02,2', '2024-01-03,3']);
  });

  test('files under one header that disagree throughout are asked about, and can each be a meter', async () => {
    const log = (level) =>
      `time,flow\n${Array.from({ length: 20 }, (_, day) => `2024-01-${day + 10},${level + day}`).join('\n')}`;
    const tables = [await open('North.csv', log(20)), await open('South.csv', log(60))];
    const answered = (answer) =>
      combineExports(tables, exportRulesOf('series'), { answers: { 'same-meter:South.csv': answer } }).table;
    const { table, isUsed } = combineExports(tables, exportRulesOf('series'));
    expect([table.questions.map(({ topic }) => topic), isUsed]).toEqual([['same-meter'], [true, true]]);
    expect(answered('no').columns.map(({ name }) => name)).toEqual(['time', 'North flow', 'South flow']);
    expect([rowsOf(answered('no'))[0], rowsOf(answered('yes'))[0]]).toEqual(['2024-01-10,20,60', '2024-01-10,60']);
  });

  test('the hour that comes twice when the clocks go back stays two rows', async () => {
    const night = 'time,flow\n2024-10-27 01:00,1\n2024-10-27 02:00,2\n2024-10-27 02:00,3';
    expect((await combined('series', night, night)).rows).toEqual(linesOf(night));
  });
});

describe('other logs', () => {
  const frequencies = (from, to, dated) => {
    const rows = Array.from({ length: to - from }, (_, at) =>
      [...(dated ? [isoDate((19_000 + from + at) * DAY)] : []), 2 + (from + at) / 100, 8].join(),
    );
    return [dated ? 'date,f1_hz,f2_hz' : 'f1_hz,f2_hz', ...rows].join('\n');
  };

  test.each([true, false])(
    'a frequency log is counted once, with its intact state first (dated: %s)',
    async (dated) => {
      const { rows } = await combined(
        'frequencies',
        frequencies(0, 30, dated),
        frequencies(25, 60, dated),
        frequencies(0, 4, dated),
      );
      expect(rows).toEqual(linesOf(frequencies(0, 60, dated)));
    },
  );

  test('a re-export of frequencies corrects and deletes, and may have other digits', async () => {
    const first = frequencies(0, 40, true);
    const corrected = frequencies(0, 60, true).replace(',2.1,', ',2.7,').split('\n').toSpliced(20, 1).join('\n');
    expect((await combined('frequencies', first, corrected)).rows).toEqual(linesOf(corrected));
    const finer = frequencies(0, 60, true).replaceAll(/,8$/gm, ',8.001');
    expect((await combined('frequencies', first, finer)).rows).toEqual(linesOf(finer));
  });

  test('a preliminary export with a result still blank erases no positive', async () => {
    const log = (result) => `sample_id,date,site,e_coli\nS1,2024-05-13,A,0\nS2,2024-05-14,A,${result}`;
    expect(cells((await combined('quality', log(12), log(''))).table, 'e_coli')).toEqual(['0', '12']);
  });

  test('a renamed date is still the date, and other new names are pointed out', async () => {
    const { table } = await combined('quality', 'date,site,e_coli\n2024-05-13,A,0', 'Taken,site,EC\n2024-06-14,A,7');
    expect(cells(table, 'date')).toEqual(['2024-05-13', '2024-06-14']);
    expect(table.notes.map(translate).join()).toMatch(/lacks "e_coli", and has the new "EC"/);
  });

  test('a clean resample on the same day does not take the place of a positive', async () => {
    const { table } = await combined(
      'quality',
      'date,site,e_coli\n2024-05-13,A,0\n2024-05-14,A,12',
      'date,site,e_coli\n2024-05-14,A,0\n2024-05-15,A,0',
    );
    expect(cells(table, 'e_coli')).toEqual(['0', '12', '0', '0']);
  });

  test("one laboratory's results are kept beside another's for the same samples", async () => {
    const { rows } = await combined('quality', 'date,site,e_coli\n2024-05-14,A,12', 'date,site,pH\n2024-05-14,A,7.1');
    expect(rows).toEqual(['2024-05-14,A,12,7.1']);
  });
});
