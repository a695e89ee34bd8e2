import type { CorrectedTable, MappedTable } from '../../import/mapped-table';
import { TableReader } from '../../table/reader';
import { assignRoles } from '../../table/roles';
import { figure, msg } from '../../wording/message';
import { allBreakTimes, type Coverage, findCoverage, isRecorded } from './coverage';
import { hindsightWarnings } from './hindsight';
import { joinIds } from './id-join';
import { type BreakMapping, type BreakReading, readBreaks } from './read-breaks';
import { type PipeMapping, readPipes } from './read-pipes';
import { BREAK_ROLES, type BreakRole, PIPE_ROLES, type PipeRole } from './roles';

export interface NetworkTables {
  pipes: MappedTable<PipeRole, PipeMapping>;
  breaks: MappedTable<BreakRole, BreakMapping>;
}

export function mapPipes({ table, mapping }: CorrectedTable<PipeMapping>): NetworkTables['pipes'] {
  const roles = assignRoles(table, PIPE_ROLES, mapping.roles);
  if (mapping.roles?.dma === undefined)
    roles.dma = table.columns.find(({ overlaid }) => overlaid === 'dma') ?? roles.dma;
  return { table, mapping, roles, reader: new TableReader(table, mapping) };
}

function mapBreaks({ table, mapping }: CorrectedTable<BreakMapping>): NetworkTables['breaks'] {
  return {
    table,
    mapping,
    roles: assignRoles(table, BREAK_ROLES, mapping.roles),
    reader: new TableReader(table, mapping),
  };
}

/** Settles both tables' roles, the pair of id columns included. */
export function mapNetwork(pipes: CorrectedTable<PipeMapping>, breaks: CorrectedTable<BreakMapping>): NetworkTables {
  const tables = { pipes: mapPipes(pipes), breaks: mapBreaks(breaks) };
  const ids = joinIds(tables.pipes, tables.breaks);
  tables.pipes.roles.pipe_id = ids.pipes;
  tables.breaks.roles.pipe_id = ids.breaks;
  return tables;
}

/** Reads the two tables into records. Whether or not it succeeds, the tables' readers hold what was found. */
export function readRecords({ pipes, breaks }: NetworkTables): BreakReading & { coverage: Coverage } {
  const read = readBreaks(breaks.reader, breaks.roles, readPipes(pipes.reader, pipes.roles, pipes.mapping), {
    ...breaks.mapping,
    materials: pipes.mapping.materials,
  });
  const { records, times, sieve } = read;
  const coverage = findCoverage(allBreakTimes(records), { start: records.recordsFrom });
  const stray = (row: number) => !isRecorded(coverage, times[row]);
  sieve.remark(
    'assumed',
    msg`It is dated before the records begin, on ${figure(coverage.start, 'date')}, so it is not learned from`,
    (row) => times[row] < coverage.start,
  );
  sieve.remark(
    'assumed',
    msg`It is a stray date, in years that otherwise have no records, so it is not learned from`,
    (row) => stray(row) && times[row] >= coverage.start,
  );
  for (const [from, to] of coverage.gaps)
    breaks.reader.note(
      msg`There are no records from ${figure(from, 'date')} to ${figure(to, 'date')}, so that time is left out of training`,
    );
  for (const warning of hindsightWarnings(records, coverage))
    pipes.reader.findings.push({ effect: 'warning', text: warning, rows: new Int32Array() });
  return { ...read, coverage };
}
