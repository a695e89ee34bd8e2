import Papa from 'papaparse';
import { InputError } from '../../errors';
import { SheetBuilder } from '../../table/sheet';
import { msg } from '../../wording/message';
import { decodeText } from '../decode';
import { loadedLayer, type Reader, stemOf } from '../format';

/** In a tie the earlier wins: commas also turn up inside numbers and shapes. */
const SEPARATORS = ['\t', ';', '|', ','];
// The separator is judged on the start of the file, and a score within this share of the best counts as a tie.
// All three are chosen by judgement.
const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 100;
const TIE_SHARE = 0.9;

/** The greatest number of rows that a separator splits into the same number of cells. */
function evenRowCount(sample: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
  const widths = data.map((row) => row.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** The separator that splits the most lines evenly. Papa Parse's own guess is thrown by title rows and decimal commas. */
function findSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = SEPARATORS.map((delimiter) => evenRowCount(sample, delimiter));
  const best = Math.max(...scores);
  return SEPARATORS[scores.findIndex((score) => score >= TIE_SHARE * best)];
}

export const readCsv: Reader = ({ file }, { encoding, runner }) => {
  let text = decodeText(file, encoding).replace(/\r+\n?/g, '\n');
  // Excel lets a first line such as "sep=;" name the separator. Its line break is kept, so that rows keep their numbers.
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  if (declared) text = text.slice(declared[0].length - 1);
  const delimiter = declared?.[1] ?? findSeparator(text);
  // A quote counts only at the very start of a cell, so the space that people type before one has to go.
  if (text.includes(`${delimiter} "`)) {
    const separator = delimiter.replace(/[|^\\\]]/, '\\$&');
    text = text.replace(new RegExp(`(?<=^|[\\n${separator}]) *("[^"]*(?:""[^"]*)*")`, 'g'), '$1');
  }
  const sheet = new SheetBuilder(stemOf(file.name), file.name, true);
  let rows = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    chunkSize: 2 ** 20,
    chunk({ data, errors, meta }: Papa.ParseResult<string[]>) {
      // An error past the last whole row is in one that the next chunk completes.
      const error = errors.find(({ row = 0 }) => row < data.length);
      if (error)
        throw new InputError(
          msg`${file.name} has a stray or unclosed quote in row ${rows + (error.row ?? 0) + 1}. Close it, or write it twice ("") if it is part of the value.`,
        );
      for (const cells of data) sheet.add(cells);
      rows += data.length;
      runner.report({ stage: msg`Reading ${file.name}`, fraction: meta.cursor / text.length });
    },
    complete() {},
  } as Papa.ParseConfig<string[]>);
  const table = sheet.finish();
  return table ? [loadedLayer({ ...table, semicolons: delimiter === ';' })] : [];
};
