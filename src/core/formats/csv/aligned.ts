// Reads tables of numbers that are lined up with spaces, as the Met Office's station files are.
import type { Opened } from './preamble';

// All were chosen by judgement.
/** The layout is judged on this many lines. */
const SAMPLE_LINES = 200;
/** A record has at least this many values, since a date and a time, or a short phrase, has fewer. */
const LEAST_VALUES = 3;
/** The header is within this many lines above the first record. */
const HEADER_LINES = 3;

/** A number, date or time, or dashes for none. A last * or # refers to a remark, such as "estimated". */
const VALUE = /^(?:[-+]?\.?\d[\d.:/-]*[*#]?|-+)$/;

const fieldsOf = (line: string) => line.match(/\S+/g) ?? [];
const valueCount = (line: string) => fieldsOf(line).filter((field) => VALUE.test(field)).length;
const isRecord = (line: string) => valueCount(line) >= Math.max(LEAST_VALUES, fieldsOf(line).length / 2);

/** Puts each unit under the name that ends nearest to it, since some columns have none. */
function unitsUnder(header: string, line: string): string[] {
  const ends = Array.from(header.matchAll(/\S+/g), (name) => name.index + name[0].length);
  const units = ends.map(() => '');
  for (const unit of line.matchAll(/\S+/g)) {
    const distances = ends.map((end) => Math.abs(end - unit.index - unit[0].length));
    units[distances.indexOf(Math.min(...distances))] = `(${unit[0]})`;
  }
  return units;
}

/** The same table with tabs between its cells, or undefined if the text is not such a table. */
export function alignedAsTabs(text: string): Opened | undefined {
  const sample = text.split('\n', SAMPLE_LINES);
  const first = sample.findIndex((line, at) => isRecord(line) && isRecord(sample[at + 1] ?? ''));
  const body = sample.slice(first).filter((line) => line.trim() !== '');
  if (first < 1 || body.filter((line) => isRecord(line) && !/[,;|\t]/.test(line)).length <= body.length / 2) return;
  const width = fieldsOf(sample[first]).length;
  const headerAt = sample.findIndex(
    (line, at) => at < first && at >= first - HEADER_LINES && fieldsOf(line).length === width && valueCount(line) === 0,
  );
  if (headerAt < 0) return;

  const cellsOf = (line: string, at: number): string[] => {
    if (at < headerAt) return [];
    if (at === headerAt) return fieldsOf(line);
    if (at < first) return /\p{L}/u.test(line) ? unitsUnder(sample[headerAt], line) : [];
    if (valueCount(line) === 0) return [line.trim()];
    // A word after the last column, such as "Provisional", is a remark. A further value leaves the row misaligned.
    const fields = fieldsOf(line).filter((field, place) => place < width || VALUE.test(field));
    return fields.map((field) => field.replace(/(?<=\d)[*#]$/, ''));
  };
  const rows = text.split('\n').map((line, at) => cellsOf(line, at).join('\t'));
  return { text: rows.join('\n'), preamble: sample.slice(0, headerAt).filter((line) => line.trim() !== '') };
}
