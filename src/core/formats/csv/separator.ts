import Papa from 'papaparse';

/** In a tie the earlier wins: commas also turn up inside numbers and shapes. */
const SEPARATORS = ['\t', ';', '|', ','];
// The separator is judged on the start of the file, and a score within this share of the best counts as a tie.
// All three are chosen by judgement.
const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 200;
const TIE_SHARE = 0.9;

/** The greatest number of rows that a separator splits into the same number of cells. */
function evenRowCount(sample: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
  const widths = data.map((row) => row.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** The separator that splits the most lines evenly. Papa Parse's own guess is thrown by title rows and decimal commas. */
export function findSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = SEPARATORS.map((delimiter) => evenRowCount(sample, delimiter));
  const best = Math.max(...scores);
  return SEPARATORS[scores.findIndex((score) => score >= TIE_SHARE * best)];
}
