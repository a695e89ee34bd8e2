import Papa from 'papaparse';
import { InputError } from '../../errors';
import { SheetBuilder } from '../../table/sheet';
import { msg } from '../../wording/message';
import { decodeText } from '../decode';
import { loadedLayer, type Reader, stemOf } from '../format';
import { alignedAsTabs } from './aligned';
import { withoutComments } from './preamble';
import { findSeparator } from './separator';

export const readCsv: Reader = ({ file }, { encoding, runner }) => {
  let text = decodeText(file, encoding).replace(/\r+\n?/g, '\n');
  // Excel lets a first line such as "sep=;" name the separator. Its line break is kept, so that rows keep their numbers.
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  if (declared) text = text.slice(declared[0].length - 1);
  const uncommented = withoutComments(text);
  const aligned = declared ? undefined : alignedAsTabs(uncommented.text);
  text = (aligned ?? uncommented).text;
  const delimiter = declared?.[1] ?? findSeparator(text);
  // A quote counts only at the very start of a cell, so the space that people type before one has to go.
  if (text.includes(`${delimiter} "`)) {
    const separator = delimiter.replace(/[|^\\\]]/, '\\$&');
    text = text.replace(new RegExp(`(?<=^|[\\n${separator}]) *("[^"]*(?:""[^"]*)*")`, 'g'), '$1');
  }
  const sheet = new SheetBuilder(stemOf(file.name), file.name, true);
  for (const line of [...uncommented.preamble, ...(aligned?.preamble ?? [])]) sheet.leaveOut('title', [line]);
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
