import { type Message, quoted } from '../wording/message';
import type { Finding } from './mapping';
import { type Column, cellText } from './table';

/** A finding takes its examples from this many of its rows. */
const QUOTED_ROWS = 50;

/** The first few distinct cells that the rows have in a column. */
export function quotedCells(column: Column, rows: Int32Array): string {
  const cells = Array.from(rows.subarray(0, QUOTED_ROWS), (row) => cellText(column, row));
  return quoted([...new Set(cells)]);
}

/** For the findings that quote their rows: the text for any of those rows. */
export type Wordings = WeakMap<Finding, (rows: Int32Array) => Message>;

/**
 * Takes the rows that are set aside out of the other findings, whose rows are shown as kept. One that is left with no
 * rows goes, unless it warns or offers a choice, which may be the way to bring them back.
 */
export function withoutSetAsideRows(findings: Finding[], rowCount: number, wordings: Wordings): Finding[] {
  const isAside = new Uint8Array(rowCount);
  for (const { effect, rows } of findings) if (effect === 'set aside') for (const row of rows) isAside[row] = 1;
  return findings.flatMap((finding) => {
    if (finding.effect === 'set aside' || !finding.rows.some((row) => isAside[row])) return finding;
    const rows = finding.rows.filter((row) => !isAside[row]);
    const standsAlone = finding.effect === 'warning' || finding.alternatives !== undefined;
    if (rows.length === 0 && !standsAlone) return [];
    const wording = wordings.get(finding);
    const narrowed = { ...finding, rows, text: wording?.(rows) ?? finding.text };
    if (wording) wordings.set(narrowed, wording);
    return narrowed;
  });
}
