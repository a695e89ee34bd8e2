// A geocoder that cannot find an address gives the middle of the town or postcode, and so piles breaks on one point.
import { indicesWhere } from '../../numeric/arrays';
import type { Question } from '../../table/mapping';
import { cellText, numberColumn } from '../../table/table';
import { msg, quoted } from '../../wording/message';
import type { BreakRows } from './break-rows';

/** One spot may truly break ten or twenty times, but would be relaid before this many. Chosen by judgement. */
const LEAST_PILE = 30;
/** Breaks that name their pipe may have been drawn at the middle of a long main, so it takes more of them. */
const LEAST_PILE_WITH_ID = 100;

/** The answer is about the breaks' positions, which need not be in any column. */
const POSITION = numberColumn('position', []);

/** The rows that share one point, and one pipe id or none, with implausibly many others. The largest pile is first. */
function findPiles({ times, pipeIds, points, hasPosition }: BreakRows): number[][] {
  if (!points) return [];
  const rowsAt = new Map<string, number[]>();
  for (const row of indicesWhere(times.length, hasPosition)) {
    const place = `${points.x[row]} ${points.y[row]} ${pipeIds[row]}`;
    const rows = rowsAt.get(place);
    if (rows) rows.push(row);
    else rowsAt.set(place, [row]);
  }
  return [...rowsAt.values()]
    .filter((rows) => rows.length >= (pipeIds[rows[0]] === '' ? LEAST_PILE : LEAST_PILE_WITH_ID))
    .sort((a, b) => b.length - a.length);
}

/** As the file's cells have it, where the position comes from columns. */
function pointText({ roles: { lon, lat }, points }: BreakRows, row: number): string {
  const cells = lon && lat ? [cellText(lon, row), cellText(lat, row)] : [];
  if (cells.length > 0 && cells.every(Boolean)) return cells.join(', ');
  return [points?.x[row], points?.y[row]].map((value) => Number(value?.toFixed(6))).join(', ');
}

/** Sets aside the breaks piled on one point, unless the user vouches for it or has moved them. Gives their rows. */
export function setAsideSharedPositions(breakRows: BreakRows, isMoved: (row: number) => boolean): Int32Array {
  const { reader, sieve } = breakRows;
  const piles = findPiles(breakRows);
  const piled = new Set(piles.flat().filter((row) => sieve.keeps(row) && !isMoved(row)));
  const isPiled = (row: number) => piled.has(row);
  const points = quoted(piles.map(([row]) => pointText(breakRows, row)));
  const offer = (choice: Question['choices'][number]): Question => ({
    topic: 'shared-position',
    column: POSITION.name,
    text: msg`Did so many breaks truly happen at ${points}?`,
    choices: [choice],
  });
  if (reader.answer('shared-position', POSITION) === 'keep') {
    const text = msg`It is one of very many breaks at one point (${points}), which you chose to use`;
    sieve.remark('assumed', text, isPiled, offer({ answer: 'omit', label: msg`Count them as having no place` }));
    return new Int32Array();
  }
  const text = msg`It is one of very many breaks at one point (${points}), probably a geocoder's default, so it counts as having no place`;
  sieve.setAside(text, isPiled, offer({ answer: 'keep', label: msg`They did happen there` }));
  return Int32Array.from(piled);
}
