import type { Mapping } from '../../table/mapping';
import { columnType, sampleCells } from '../../table/profile';
import { nameScore, ROW_COUNTER, type Roles } from '../../table/roles';
import { asText, type Column, type Table } from '../../table/table';
import { keyOf, labelOf, squashed } from '../../table/text';
import { BREAK_ROLES, type BreakRole, PIPE_ROLES, type PipeRole } from './roles';

/** Finds pipes by id: as written if that matches, or else whatever the case and leading zeros. */
export class IdIndex {
  private readonly exact = new Map<string, number[]>();
  private loose?: Map<string, number[]>;

  constructor(ids: readonly string[]) {
    ids.forEach((id, pipe) => {
      if (!this.exact.get(id)?.push(pipe)) this.exact.set(id, [pipe]);
    });
  }

  /** Several only where one id has had several lives. */
  find(label: string): number[] {
    const found = this.exact.get(label);
    if (found) return found;
    if (!this.loose) {
      this.loose = new Map();
      // "7" could be either of "07" and "007", so it is neither.
      for (const [id, pipes] of this.exact) this.loose.set(keyOf(id), this.loose.has(keyOf(id)) ? [] : pipes);
    }
    return this.loose.get(keyOf(label)) ?? [];
  }
}

const keysOf = (cells: readonly string[]) =>
  cells.map((cell) => keyOf(labelOf(cell))).filter((key) => key !== '' && key !== '0');

/** Whether the column could be an id: whole numbers or codes, and nearly all different. */
export function couldIdentify(column: Column, rowCount: number): boolean {
  if (
    !['number', 'text'].includes(columnType(column)) ||
    sampleCells(column).some((cell) => /^-?\d+[.,]\d*[1-9]/.test(cell))
  )
    return false;
  return (column.kind === 'text' ? column.values.length : new Set(column.values).size) >= 0.8 * rowCount;
}

/**
 * Chooses the pair of id columns by which values really join. Numbers can join by luck, as any row number does with
 * ids that run 1, 2, 3; luck is measured by how well the next number up joins. A pair needs better than luck, or
 * names that agree.
 */
export function joinIds(
  pipes: { table: Table; roles: Roles<PipeRole>; mapping: Mapping },
  breaks: { table: Table; roles: Roles<BreakRole>; mapping: Mapping },
): { pipes?: Column; breaks?: Column } {
  const candidates = ({ table, roles, mapping }: typeof pipes | typeof breaks, test: (column: Column) => boolean) => {
    const taken = Object.values(roles);
    const others =
      mapping.roles?.pipe_id === undefined
        ? table.columns.filter((column) => !taken.includes(column) && !column.overlaid && test(column))
        : [];
    return roles.pipe_id ? [roles.pipe_id, ...others] : others;
  };
  const references = candidates(breaks, (column) => !ROW_COUNTER.test(squashed(column.name))).map((column) => ({
    column,
    keys: [...new Set(keysOf(sampleCells(column)))],
  }));
  let best = { score: 0, pipes: pipes.roles.pipe_id, breaks: breaks.roles.pipe_id };
  for (const column of candidates(pipes, (other) => couldIdentify(other, pipes.table.rowCount))) {
    const known = new Set(keysOf(asText(column).values));
    for (const { column: reference, keys } of references) {
      const share = keys.filter((key) => known.has(key)).length / keys.length;
      if (!(share > 0)) continue;
      const luck = keys.filter((key) => /^\d+$/.test(key) && known.has(String(Number(key) + 1))).length / keys.length;
      const named = reference === breaks.roles.pipe_id;
      const sameName = squashed(reference.name) === squashed(column.name) && !ROW_COUNTER.test(squashed(column.name));
      // In a list of breaks, a bare "id" that never repeats and joins only by luck is the break's own number.
      const repeats = asText(reference).values.length < 0.98 * breaks.table.rowCount;
      const agreed =
        (named && (column === pipes.roles.pipe_id || share >= 0.3)) || (sameName && repeats && share >= 0.3);
      if (!agreed && !(keys.length >= Math.min(10, breaks.table.rowCount / 2) && share - luck >= 0.4)) continue;
      const score =
        share -
        luck / 2 +
        (nameScore(reference.name, BREAK_ROLES.pipe_id) + nameScore(column.name, PIPE_ROLES.pipe_id)) / 8 +
        Number(sameName) / 4;
      if (score > best.score) best = { score, pipes: column, breaks: reference };
    }
  }
  return best;
}
