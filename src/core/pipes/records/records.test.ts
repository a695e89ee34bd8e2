import { describe, expect, test } from 'vitest';
import { DAY, isoDate, YEAR } from '../../calendar';
import { guessKind } from '../../intake/recognise';
import { Random } from '../../numeric/random';
import { labelAt } from '../../table/categories';
import { roleNames } from '../../table/roles';
import { open, read } from '../../tables.fixture';
import { findCoverage } from './coverage';

const PIPES =
  'pipe_id,material,diameter_mm,length_m,installed,retired,status\n007,CI,100,50,1960-01-01,,active\nA2,gang,150,60,2010-06-01,,active\n3,PVC,150,70,1980-01-01,2015-03-05,removed\n4,PVC,150,70,1980-01-01,,abandoned';
const onPipes = ({ records: { pipes, breaks } }) => Array.from(breaks.pipe, (pipe) => pipes.ids[pipe]);

test('every break is used or set aside, once and with its reason', async () => {
  const rows = [
    '7.0,2012-01-05,done',
    ' a2 ,2012-02-05,done',
    '7,2012-01-05 14:00,done',
    'A2,2009-01-05,done',
    '99,2012-03-05,done',
    '3,2015-03-05,done',
    '3,2016-01-05,done',
    '7,,done',
    '7,2013-01-05,CANCELLED',
    ',2013-01-05,done',
    '4,2012-05-05,done',
  ];
  const result = await read(PIPES, `pipe_id,date,status\n${rows.join('\n')}`);
  expect(onPipes(result)).toEqual(['007', 'A2', '3']);
  const reasons = [
    /same day/,
    /relaid/,
    /removed/,
    /after its pipe was retired/,
    /has no date/,
    /cancelled/,
    /no pipe id/,
  ];
  expect(reasons.map((reason) => result.findings('breaks', reason))).toEqual([[4], [5], [6, 12], [8], [9], [10], [11]]);
  expect([result.records.removedBreaks.length, result.findings('pipes', /not in service/)]).toEqual([3, [5]]);
  expect(result.records.pipes.material.codes[0]).toBe(result.records.pipes.material.codes[1]);
});

test('breaks on filtered pipes are not counted as removed, and causes can be left out', async () => {
  const filters = {
    pipes: { filters: [{ column: 'Material', values: ['gang'], exclude: true }] },
    breaks: { filters: [{ column: 'cause', values: ['Third party'], exclude: true }] },
  };
  const result = await read(
    PIPES,
    'pipe_id,date,cause\n7,2012-01-05,age\nA2,2012-01-06,age\n7,2012-01-07,third party',
    filters,
  );
  expect([onPipes(result), result.records.removedBreaks.length]).toEqual([['007'], 0]);
});

test('rows that share an id are copies, pieces or successive lives', async () => {
  const pipes =
    'pipe_id,length_m,installed,retired\na,10,1960,\na,10,1960,\na,5,1960,\nb,20,1960,2012-06-01\nb,20,2012-06-01,';
  const { records, findings } = await read(pipes, 'pipe_id,date\nb,2011-01-05\nb,2014-01-05');
  expect([
    records.pipes.ids,
    [...records.pipes.length],
    [...records.breaks.pipe],
    findings('pipes', /repeats/),
  ]).toEqual([['a', 'b', 'b'], [15, 20, 20], [1, 2], [3]]);
});

test.each([
  ['Mã ống,Vật liệu,Đường kính,Chiều dài,Năm lắp đặt,Mã DMA', 'Mã ống,Ngày phát hiện'],
  ['MAONG,VATLIEU,COONG,CHIEUDAI,NAMLAPDAT,MADMA', 'MAONG,NGAYPHATHI'],
  ['管段编号,管材,管径(mm),长度(米),敷设年代,所属分区', '管段编号,爆管时间'],
  ['FACILITYID,MATERIAL,diameter_m,Shape_Leng,INSTALLDAT,PRESSURE_Z', 'FacilityID,INCIDENT_D'],
])('%s is recognised', async (pipeHeader, breakHeader) => {
  const { sides, records } = await read(`${pipeHeader}\np1,PVC,150,30,1990,A`, `${breakHeader}\np1,2020-01-05`);
  const roles = roleNames(sides.pipes.roles);
  expect(['pipe_id', 'material', 'diameter_mm', 'length_m', 'installed', 'dma'].map((role) => roles[role])).toEqual(
    pipeHeader.split(','),
  );
  expect([guessKind(sides.pipes.table), guessKind(sides.breaks.table), records.pipes.diameter[0]]).toEqual([
    'pipes',
    'breaks',
    150,
  ]);
});

test('the id pair is the one whose values join, not one that joins by chance', async () => {
  const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at + 1)).join('\n');
  const { sides } = await read(
    `id,tag,length\n${rows(200, (at) => `${at},${7000 + 13 * at},10`)}`,
    `id,ref,date\n${rows(40, (at) => `${at},${7000 + 39 * at},2020-01-05`)}`,
  );
  expect([sides.pipes.roles.pipe_id.name, sides.breaks.roles.pipe_id.name]).toEqual(['tag', 'ref']);
  await expect(
    read(`id,length\n${rows(200, (at) => `${at},10`)}`, `id,date\n${rows(40, (at) => `${at},2020-01-05`)}`),
  ).rejects.toThrow(/no column of pipe ids/);
  await expect(read(PIPES, 'pipe_id,date\nx,2020-01-05')).rejects.toThrow(/no id in common.*"x".*"007"/);
});

test('units come from the cell, the header, the sizes themselves or the line; otherwise they are asked', async () => {
  const sizes = async (pipes) => {
    const { records, sides } = await read(`pipe_id,${pipes}`, 'pipe_id,date\na,2020-01-05');
    return sides.pipes.reader.questions[0]?.topic ?? [records.pipes.diameter[0], Math.round(records.pipes.length[0])];
  };
  const line = '"LINESTRING (10 45, 10 45.001)"';
  expect(await sizes('size,Length (ft)\na,"6""",100\nb,DN100,5')).toEqual([152.4, 30]);
  expect(await sizes(`size,length,wkt\na,8,364.6,${line}`)).toEqual([203.2, 111]);
  expect(await sizes(`size,Shape_Length,wkt\na,0.15,157.2,${line}`)).toEqual([150, 111]);
  expect(await sizes('size,length\na,8,364.6')).toBe('length-unit');
  expect(await sizes('size,length_m\na,30,5\nb,36,5')).toBe('diameter-unit');
});

describe('breaks with no pipe id', () => {
  const pipes = `pipe_id,material,diameter_mm,installed,wkt
old,CI,100,1960,"LINESTRING (1000 1000, 1100 1000)"
twin,PVC,300,1960,"LINESTRING (1000 1004, 1100 1004)"
new,PVC,100,2018,"LINESTRING (1000 1100, 1100 1100)"`;
  const breaks =
    'date,x,y,material\n2015-01-05,1050,999,\n2015-02-05,1050,1003,cast iron\n2015-03-05,1050,1002,\n2015-04-05,1050,1100,\n2015-05-05,1050,1050,\n2019-05-05,1050,1080,';

  test('snap to the nearest pipe that existed and fits', async () => {
    const result = await read(pipes, breaks);
    expect(onPipes(result)).toEqual(['old', 'old', 'old', 'new']);
    expect([/doubtful/, /relaid/, /within 40 m/].map((reason) => result.findings('breaks', reason))).toEqual([
      [4, 7],
      [5],
      [6],
    ]);
  });

  test('go where the user moves them', async () => {
    const { matches } = await read(pipes, breaks);
    expect(
      onPipes(await read(pipes, breaks, { breaks: { moves: { [matches[2].key]: 'twin', [matches[0].key]: null } } })),
    ).toEqual(['old', 'twin', 'new']);
  });

  test("take the pipes' system when they have none, even with the northing called X", async () => {
    const surveyed = await open('p.csv', 'pipe_id,wkt\na,"LINESTRING (600000 1190000, 600100 1190100)"', {
      crs: 'EPSG:9210',
    });
    expect(onPipes(await read(surveyed, 'date,x,y\n2020-01-05,1190050,600051'))).toEqual(['a']);
  });
});

test('pipes take their DMA and further inputs from polygons, holes excepted', async () => {
  const areas = await open(
    'dmas.csv',
    'name,soil,wkt\nNorth,clay,"POLYGON ((100 100, 900 100, 900 900, 100 900, 100 100), (400 400, 600 400, 600 600, 400 600, 400 400))"',
  );
  const lines = 'pipe_id,wkt\na,"LINESTRING (200 200, 300 200)"\nb,"LINESTRING (450 500, 550 500)"';
  const { pipes } = (await read(lines, 'pipe_id,date\na,2020-01-05', { pipes: { inputs: ['dmas.soil'] } }, [areas]))
    .records;
  expect([0, 1].map((pipe) => [labelAt(pipes.dma, pipe), labelAt(pipes.extras[0].values, pipe)])).toEqual([
    ['North', 'clay'],
    ['', ''],
  ]);
});

describe('when the records run', () => {
  const during = (from, to, perYear, seed = 1) => {
    const random = new Random(seed);
    const start = Date.parse(from);
    const end = Date.parse(to);
    return Array.from(
      { length: Math.round((perYear * (end - start)) / YEAR) },
      () => Math.floor(random.between(start, end) / DAY) * DAY,
    );
  };
  const months = (times, options) => {
    const { start, end, gaps } = findCoverage(Float64Array.from(times).sort(), options);
    return [start, ...gaps.flat(), end].map((time) => isoDate(time + 15 * DAY).slice(0, 7));
  };
  const steady = during('2000', '2020', 200);

  test('stray dates at either end are left out', () =>
    expect(months([...steady, ...['1985', '1986', '1999-03-01', '2102-01-01'].map(Date.parse)])).toEqual([
      '2000-01',
      '2020-01',
    ]));
  test('the user can say otherwise', () =>
    expect(months([...steady, Date.parse('1996')], { start: Date.parse('1995') })).toEqual(['1995-01', '2020-01']));
  test('a gap is found, even across a new year or with a stray record in it', () => {
    expect(months([...during('2000', '2005-07', 200), ...during('2006-07', '2012', 200)])).toEqual([
      '2000-01',
      '2005-07',
      '2006-07',
      '2012-01',
    ]);
    expect(months([...during('2000', '2005', 200), Date.parse('2007-05'), ...during('2010', '2015', 200)])).toEqual([
      '2000-01',
      '2005-01',
      '2010-01',
      '2015-01',
    ]);
  });
  test('a later date does not stretch the records', () =>
    expect(months(steady, { until: Date.parse('2024') })).toEqual(['2000-01', '2020-01']));
  test('sparse records, and those dated by year alone, have no gaps', () => {
    for (let seed = 0; seed < 30; seed++) expect(months(during('2000', '2020', 3, seed))).toHaveLength(2);
    expect(months(steady.map((time) => Date.parse(isoDate(time).slice(0, 4))))).toEqual(['2000-01', '2020-01']);
  });
});
