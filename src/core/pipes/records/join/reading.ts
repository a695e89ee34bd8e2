// What a join changes in how the pipes are read, once their roles are known.

import type { Geometry } from '../../../geometry/geometry';
import { answerKey } from '../../../table/mapping';
import { columnType } from '../../../table/profile';
import { TableReader } from '../../../table/reader';
import { squashed } from '../../../table/text';
import { splitHeader } from '../../../table/units';
import type { NetworkTables } from '../read-records';
import type { Pipes } from '../records';
import { streetNames } from './columns';
import type { JoinedPipes } from './join';
import { fillShapes } from './shapes';

type Register = NetworkTables['pipes'];

/** Names are of more use than the numbers of road segments, whichever header is the better. */
function withStreetNames(register: Register): Register {
  const { table, mapping, roles } = register;
  if (mapping.roles?.street !== undefined || !roles.street || columnType(roles.street) !== 'number') return register;
  const taken = Object.values(roles);
  const unused = table.columns.filter((column) => !taken.includes(column));
  const street = streetNames(table, unused) ?? roles.street;
  return { ...register, roles: { ...roles, street } };
}

/** A GIS's own length column gives way to true lines, but not to approximate ones. Stating its unit keeps it in use. */
function readerKeepingLengths({ table, mapping, roles: { length_m } }: Register): TableReader {
  if (!length_m || !/^(shape|st)/.test(squashed(length_m.name))) return new TableReader(table, mapping);
  const unit = mapping.answers?.['length-unit'] ?? splitHeader(length_m.name).unit ?? 'm';
  const answers = { [answerKey('length-unit', length_m.name)]: unit, ...mapping.answers };
  return new TableReader(table, { ...mapping, answers });
}

/**
 * Gives the reader what the join found. Approximate shapes are kept from the reader, so that they set no length and
 * match no break, unless the register has no lengths or the breaks have no pipe ids.
 */
export function asJoined(register: Register, { findings, approximate }: JoinedPipes, breaksHaveIds = true): Register {
  if (findings.length === 0) return register;
  const { table, mapping, roles } = register;
  let { reader } = register;
  if (approximate) {
    const needsShapes = !roles.length_m || !breaksHaveIds;
    const { questions, findings: found } = reader;
    reader = needsShapes
      ? readerKeepingLengths(register)
      : new TableReader({ ...table, geometry: approximate.exact }, mapping);
    reader.questions.splice(0, Infinity, ...questions);
    reader.findings.push(...found);
  }
  reader.findings.unshift(...findings);
  return withStreetNames({ ...register, reader });
}

/** The pipes' shapes, with the approximate ones that were kept from the reader. */
export function drawnShapes(pipes: Pipes, { table, reader }: Register): Geometry | undefined {
  if (!table.geometry || table.geometry === reader.table.geometry) return pipes.geometry;
  const rows = Array.from(pipes.rows, (row) => [row]);
  return fillShapes(pipes.geometry, table.geometry, rows);
}
