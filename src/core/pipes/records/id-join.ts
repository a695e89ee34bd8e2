import type { Mapping } from '../../table/mapping';
import { hasFractions, holdsLabels } from '../../table/plausible';
import { sampleCells } from '../../table/profile';
import { nameScore, ROW_COUNTER, type Roles } from '../../table/roles';
import { asText, type Column, type Table } from '../../table/table';
import { keyOf, labelOf, squashed } from '../../table/text';
import { BREAK_ROLES, type BreakRole, PIPE_ROLES, type PipeRole } from './roles';

// The thresholds and weights in this file were all chosen by judgement.

/** A column of ids has at least this share of distinct values. The rest may be pieces or earlier lives of a pipe. */
const LEAST_DISTINCT_SHARE = 0.8;
/** A column of the breaks with a smaller share of distinct values than this is said to repeat. */
const REPEATING_SHARE = 0.98;
/** Where the names of two columns suggest that they join, this share of the breaks' ids must be found. */
const LEAST_JOINED_IF_NAMED = 0.3;
/** Where the names do not, the share found must beat chance by this much, over this many distinct ids. */
const LEAST_LEAD_OVER_CHANCE = 0.4;
const LEAST_KEYS = 10;
/** A pair's score is the share that joins, adjusted by these. */
const SCORE_WEIGHTS = { chance: 1 / 2, nameScore: 1 / 8, sameName: 1 / 4 };

interface MappedColumns<Role extends string> {
  table: Table;
  roles: Roles<Role>;
  mapping: Mapping;
}

const keysOf = (cells: readonly string[]) =>
  cells.map((cell) => keyOf(labelOf(cell))).filter((key) => key !== '' && key !== '0');

/** Whether the column could be an id: whole numbers or codes, and nearly all different. */
export function couldIdentify(column: Column, rowCount: number): boolean {
  if (!holdsLabels(column) || hasFractions(column)) return false;
  const distinct = column.kind === 'text' ? column.values.length : new Set(column.values).size;
  return distinct >= LEAST_DISTINCT_SHARE * rowCount;
}

/** The column whose name suggests the pipe id and, unless the user chose that, the unused columns that pass the test. */
function candidateColumns(
  { table, roles, mapping }: MappedColumns<'pipe_id'>,
  test: (column: Column) => boolean,
): Column[] {
  const named = roles.pipe_id ? [roles.pipe_id] : [];
  if (mapping.roles?.pipe_id !== undefined) return named;
  // What was guessed to be a break's own id may yet prove to be its pipe's.
  const isOpen = (role: string) => role === 'record_id' && !mapping.roles?.record_id;
  const taken = Object.entries(roles).flatMap(([role, column]) => (isOpen(role) ? [] : [column]));
  return [...named, ...table.columns.filter((column) => !taken.includes(column) && !column.overlaid && test(column))];
}

/**
 * Chooses the pair of id columns by which values really join. Numbers can join by chance, as any row number does with
 * ids that run 1, 2, 3; chance is measured by how well the next number up joins. A pair must do better than chance, or
 * have names that agree.
 */
export function joinIds(
  pipes: MappedColumns<PipeRole>,
  breaks: MappedColumns<BreakRole>,
): { pipes?: Column; breaks?: Column } {
  const isRowCounter = (column: Column) => ROW_COUNTER.test(squashed(column.name));
  const references = candidateColumns(breaks, (column) => !isRowCounter(column)).map((column) => ({
    column,
    keys: [...new Set(keysOf(sampleCells(column)))],
  }));
  let best = { score: 0, pipes: pipes.roles.pipe_id, breaks: breaks.roles.pipe_id };
  for (const column of candidateColumns(pipes, (other) => couldIdentify(other, pipes.table.rowCount))) {
    const known = new Set(keysOf(asText(column).values));
    const nextIsKnown = (key: string) => /^\d+$/.test(key) && known.has(String(Number(key) + 1));
    for (const { column: reference, keys } of references) {
      const joined = keys.filter((key) => known.has(key)).length / keys.length;
      if (!(joined > 0)) continue;
      const chance = keys.filter(nextIsKnown).length / keys.length;

      const referenceNamed = reference === breaks.roles.pipe_id;
      const bothNamed = referenceNamed && column === pipes.roles.pipe_id;
      const sameName = squashed(reference.name) === squashed(column.name) && !isRowCounter(column);
      // In a list of breaks, a bare "id" that never repeats and joins only by chance is the break's own number.
      const repeats = asText(reference).values.length < REPEATING_SHARE * breaks.table.rowCount;
      const namesSuggest = referenceNamed || (sameName && repeats);
      const namesAgree = bothNamed || (namesSuggest && joined >= LEAST_JOINED_IF_NAMED);
      const enoughKeys = keys.length >= Math.min(LEAST_KEYS, breaks.table.rowCount / 2);
      const beatsChance = enoughKeys && joined - chance >= LEAST_LEAD_OVER_CHANCE;
      if (!namesAgree && !beatsChance) continue;

      const nameScores = nameScore(reference.name, BREAK_ROLES.pipe_id) + nameScore(column.name, PIPE_ROLES.pipe_id);
      const score =
        joined -
        chance * SCORE_WEIGHTS.chance +
        nameScores * SCORE_WEIGHTS.nameScore +
        Number(sameName) * SCORE_WEIGHTS.sameName;
      if (score > best.score) best = { score, pipes: column, breaks: reference };
    }
  }
  return best;
}
