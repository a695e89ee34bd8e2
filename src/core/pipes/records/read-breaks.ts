import { addYears, DAY, startOfDay } from '../../calendar';
import { InputError } from '../../errors';
import { NO_SHAPE } from '../../geometry/geometry';
import { midpoints, type Points } from '../../geometry/measure';
import { gather } from '../../numeric/arrays';
import { labelAt, noCategories, readCategories } from '../../table/categories';
import type { Mapping } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { Roles } from '../../table/roles';
import { RowSieve, whereLabel } from '../../table/row-filter';
import { fileNames } from '../../table/table';
import type { Message } from '../../wording/message';
import { msg, quoted } from '../../wording/message';
import { IdIndex } from './id-join';
import { isCancelled, isMain, isServiceLine } from './keywords';
import { materialNamer } from './materials';
import { type PipeMapping, type ReadPipes, rowLabels } from './read-pipes';
import type { Records } from './records';
import type { BreakRole } from './roles';
import { readDiameters } from './sizes';
import { SNAP_REACH, type Snap, snapper } from './snap';

export interface BreakMapping extends Mapping {
  /** The user's own matches, by `breakKey`: a pipe's id, or null for "on none of these pipes". */
  moves?: Record<string, string | null>;
  /** An ISO date, where the user knows better when the records begin. */
  recordsFrom?: string;
}

/** A break that was matched by its position. */
export interface Match {
  row: number;
  key: string;
  time: number;
  /** -1 for none. */
  pipe: number;
  distance: number;
  state: 'sure' | 'doubtful' | 'moved' | 'unmatched';
}

export interface ReadBreaks {
  records: Records;
  matches: Match[];
  /** For every row of the table. */
  times: Float64Array;
  /** Likewise, where they are in the same system as the pipes. */
  points?: Points;
  sieve: RowSieve;
}

/** Names a break by its day and place, which outlast its row number in the next export. */
function breakKey(time: number, x: number, y: number): string {
  return [Math.floor(time / DAY), x.toFixed(6), y.toFixed(6)].join(' ');
}

function noMatchError(reader: TableReader, labels: string[], { pipes }: ReadPipes, located: boolean): InputError {
  const file = fileNames(reader.table);
  const given = [...new Set(labels.filter(Boolean).slice(0, 50))];
  const ids = new IdIndex(pipes.ids);
  if (given.length > 0 && labels.every((label) => ids.find(label).length === 0)) {
    return new InputError(
      msg`${file} and the pipes have no id in common: the breaks have ${quoted(given)} and the pipes ${quoted(pipes.ids)}. Check that the files are of the same network, or say which columns hold the pipe id.`,
    );
  }
  if (given.length === 0 && !located) {
    return new InputError(
      msg`${file} cannot be matched to the pipes: no column of pipe ids was found, and the two files do not both have positions in a known coordinate system. Say which column holds the pipe id, or which system the coordinates are in.`,
    );
  }
  const [commonest] = reader.findings
    .filter(({ effect }) => effect === 'set aside')
    .sort((a, b) => b.rows.length - a.rows.length);
  return new InputError(msg`Every row of ${file} was set aside. The commonest reason: ${commonest.text}.`);
}

/** Matches each break to a pipe: by its id if it has one, or else by its position. */
export function readBreaks(
  reader: TableReader,
  roles: Roles<BreakRole>,
  read: ReadPipes,
  mapping: BreakMapping & Pick<PipeMapping, 'materials'>,
): ReadBreaks {
  const { table } = reader;
  const { pipes } = read;
  if (table.rowCount === 0)
    throw new InputError(
      msg`${fileNames(table)} has a header but no breaks. A forecast needs past breaks to learn from.`,
    );
  if (!roles.date)
    throw new InputError(
      msg`${fileNames(table)} does not look like a list of breaks: no column of dates was found. Check the file, or say which column holds the date.`,
    );
  const sieve = new RowSieve(reader);
  const { times, yearOnly } = reader.dates(roles.date);
  sieve.setAside(
    msg`Its status says that the job was cancelled`,
    whereLabel(sieve.isFiltered(roles.status) ? undefined : roles.status, isCancelled),
  );
  sieve.setAside(msg`It has no date`, (row) => Number.isNaN(times[row]));

  const ids = new IdIndex(pipes.ids);
  // An id of 0 is how many systems write "none".
  const labels = rowLabels(roles.pipe_id, table.rowCount).map((label) =>
    /^(0+|-1)$/.test(label) && ids.find(label).length === 0 ? '' : label,
  );
  const named = (row: number) => (labels[row] === '' ? [] : ids.find(labels[row]));
  const filtered = new IdIndex(read.filteredIds);
  const onService = whereLabel(roles.type, isServiceLine);
  const onMain = whereLabel(roles.type, isMain);
  const hasServices = read.serviceLabels.length > 0 || pipes.service.filter(Boolean).length > 0.02 * pipes.ids.length;
  sieve.setAside(
    msg`Its pipe was filtered out`,
    (row) => named(row).length === 0 && filtered.find(labels[row]).length > 0,
  );
  sieve.setAside(
    msg`It is on a service line, and the pipes are mains`,
    (row) => onService(row) && !hasServices && named(row).length === 0,
  );

  const laidBy = (row: number, pipe: number) =>
    !(pipes.installed[pipe] >= (yearOnly[row] ? addYears(times[row], 1) : startOfDay(times[row]) + DAY));
  // A pipe is often retired on the day that it breaks; a retirement on 1 January may stand for any day of that year.
  const goneBy = (row: number, pipe: number) =>
    times[row] >= pipes.retired[pipe] + DAY &&
    !(
      new Date(pipes.retired[pipe]).toISOString().includes('-01-01T00') && times[row] < addYears(pipes.retired[pipe], 1)
    );
  const existed = (row: number, pipe: number) => laidBy(row, pipe) && !goneBy(row, pipe);
  const pipeOf = new Int32Array(table.rowCount).map((_, row) => named(row).find((pipe) => existed(row, pipe)) ?? -1);

  const points = table.geometry && midpoints(table.geometry);
  const located = !!points && !!pipes.geometry && pipes.geometry.geographic === table.geometry?.geographic;
  const loose = sieve.kept().filter((row) => labels[row] === '' && located && table.geometry?.kinds[row] !== NO_SHAPE);
  const snaps = new Map<number, Snap>();
  const matches: Match[] = [];
  if (points && pipes.geometry && loose.length > 0) {
    const snap = snapper(pipes, pipes.geometry);
    const materials = roles.material
      ? readCategories(roles.material, materialNamer(mapping.materials))
      : noCategories(table.rowCount);
    const diameters = readDiameters(reader, roles.diameter_mm).values;
    for (const row of loose) {
      const [x, y] = [points.x[row], points.y[row]];
      const key = breakKey(times[row], x, y);
      const moved = mapping.moves?.[key];
      const chosen = moved ? ids.find(moved).find((pipe) => existed(row, pipe)) : undefined;
      if (moved === null || chosen !== undefined) {
        pipeOf[row] = chosen ?? -1;
        matches.push({ row, key, time: times[row], pipe: pipeOf[row], distance: NaN, state: 'moved' });
        continue;
      }
      const service = onService(row) || (onMain(row) ? false : undefined);
      const found = snap({
        x,
        y,
        existed: (pipe) => existed(row, pipe),
        material: labelAt(materials, row),
        diameter: diameters[row],
        service,
      });
      snaps.set(row, found);
      if (typeof found === 'string')
        matches.push({ row, key, time: times[row], pipe: -1, distance: NaN, state: 'unmatched' });
      else {
        pipeOf[row] = found.pipe;
        matches.push({
          row,
          key,
          time: times[row],
          pipe: found.pipe,
          distance: found.distance,
          state: found.doubtful ? 'doubtful' : 'sure',
        });
      }
    }
  }

  const seen = new Set<string>();
  sieve.setAside(msg`It repeats a break on the same pipe on the same day`, (row) => {
    const pipe = pipeOf[row] >= 0 ? pipeOf[row] : labels[row] && `id ${labels[row]}`;
    if (yearOnly[row] || pipe === '') return false;
    return seen.size === seen.add(`${pipe} ${Math.floor(times[row] / DAY)}`).size;
  });
  const timesSetAside = (reasons: [Message, (row: number) => boolean][]) => {
    const before = sieve.kept();
    for (const [reason, test] of reasons) sieve.setAside(reason, (row) => pipeOf[row] < 0 && test(row));
    return gather(
      times,
      before.filter((row) => !sieve.keeps(row)),
    );
  };
  const removedBreaks = timesSetAside([
    [
      msg`Its pipe is not among those in service, so it was probably removed`,
      (row) => labels[row] !== '' && named(row).length === 0,
    ],
    [
      msg`It is older than its pipe, which was probably relaid`,
      (row) => snaps.get(row) === 'relaid' || named(row).some((pipe) => !laidBy(row, pipe)),
    ],
  ]);
  const unplacedBreaks = timesSetAside([
    [msg`It is dated after its pipe was retired`, (row) => labels[row] !== ''],
    [msg`It has no pipe id, and no pipe lies within ${SNAP_REACH} m`, (row) => snaps.has(row)],
    [msg`You matched it to no pipe`, (row) => located && table.geometry?.kinds[row] !== NO_SHAPE],
    [msg`It has no pipe id, and no position that can be matched to the pipes`, () => true],
  ]);
  const doubtful = new Set(matches.filter(({ state }) => state === 'doubtful').map(({ row }) => row));
  sieve.remark(
    'assumed',
    msg`It has no pipe id, and is matched to the nearest plausible pipe`,
    (row) => snaps.has(row) && !doubtful.has(row),
  );
  sieve.remark(
    'assumed',
    msg`It has no pipe id, and its match is doubtful: far off, unlike the pipe, or nearly as close to another`,
    (row) => doubtful.has(row),
  );

  const rows = sieve.kept().sort((a, b) => times[a] - times[b] || pipeOf[a] - pipeOf[b]);
  if (rows.length === 0) throw noMatchError(reader, labels, read, located);
  const breaks = { pipe: gather(pipeOf, rows), time: gather(times, rows), rows };
  const recordsFrom = mapping.recordsFrom ? Date.parse(mapping.recordsFrom) : undefined;
  return {
    records: { pipes, breaks, removedBreaks, unplacedBreaks, recordsFrom },
    matches,
    times,
    points: located ? points : undefined,
    sieve,
  };
}
