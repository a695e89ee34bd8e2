// Agencies open their files with comment lines, whose commas and quotes would mislead the parser.
import { cellType } from '../../table/profile';
import { findSeparator } from './separator';

/** A file's text with its opening lines emptied, so that its rows keep their numbers, and what those lines said. */
export interface Opened {
  text: string;
  preamble: string[];
}

/** Comments are looked for within this many lines. Chosen by judgement: a list of stations can be long. */
const SEARCHED_LINES = 2000;
/** "#12" is an id, and "#,Name" is a header. */
const COMMENT = /^#(?!\d|[,;|\t]"?\p{L})/u;
/** Nothing but a comment mark, and the separators that a spreadsheet adds. */
const EMPTY = /^[#\s,;]*$/;

/** Takes out an opening block of "#" lines, as USGS writes. Its last line may be the header, as KNMI's is. */
export function withoutComments(text: string): Opened {
  const untouched = { text, preamble: [] };
  const lines = text.split('\n', SEARCHED_LINES);
  const firstComment = lines.findIndex((line) => COMMENT.test(line));
  const end = lines.findIndex((line, at) => at > firstComment && !COMMENT.test(line) && !EMPTY.test(line));
  if (firstComment < 0 || end < 0) return untouched;
  const block = lines.slice(0, end);
  const filled = block.filter((line) => !EMPTY.test(line));
  // A single line is either a title or a header that starts with "#", and is found as any other is.
  if (filled.length < 2) return untouched;

  const rest = text.slice(block.join('\n').length);
  const separator = findSeparator(rest);
  const next = lines[end].split(separator);
  const isAsWide = (line: string) => next.length > 1 && line.split(separator).length === next.length;
  const hasValues = (cells: string[]) => cells.some((cell) => cell.trim() !== '' && cellType(cell.trim()) !== 'text');
  const last = block.findLastIndex((line) => !EMPTY.test(line));
  const endsInHeader = isAsWide(block[last]) && hasValues(next) && !hasValues(block[last].split(separator));
  // Plain lines above the comments are a legend only if the header comes after them, and they are not rows like it.
  const plain = filled.filter((line) => !COMMENT.test(line));
  const alike = plain.filter(isAsWide);
  if (plain.length > 0 && (!endsInHeader || alike.length > plain.length / 2)) return untouched;
  // Values right below the comments mean that the header is among them, in a form that is not understood here.
  if (!endsInHeader && isAsWide(block[last]) && hasValues(next)) return untouched;

  const kept = block.map((line, at) => (endsInHeader && at === last ? line.replace(/^#\s*/, '') : ''));
  return { text: kept.join('\n') + rest, preamble: endsInHeader ? filled.slice(0, -1) : filled };
}
