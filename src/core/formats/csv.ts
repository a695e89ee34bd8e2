import { geoJSONToWkt } from 'betterknown';
import Papa from 'papaparse';
import { InputError } from '../errors';
import { toGeoJson } from '../geometry/geojson';
import type { Geometry } from '../geometry/geometry';
import { indices } from '../numeric/arrays';
import { columnType } from '../table/profile';
import { SheetBuilder } from '../table/sheet';
import { type Column, cellText, type Table, WGS84 } from '../table/table';
import { msg } from '../wording/message';
import { decodeText } from './decode';
import { loadedLayer, type Reader, stemOf, type Writer } from './format';

/** In a tie the earlier wins: commas also turn up inside numbers and shapes. */
const SEPARATORS = ['\t', ';', '|', ','];
/** What a spreadsheet would run, other than a plain signed number. */
const FORMULA = /^(?![-+]?[\d.,]+(e[-+]?\d+)?$|-$)\s*[=+\-@\t\r]/i;

/** The separator that splits the most lines evenly. Papa Parse's own guess is thrown by title rows and decimal commas. */
function findSeparator(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const widths = Papa.parse<string[]>(text.slice(0, 200_000), { delimiter, newline: '\n', preview: 100 }).data.map(
      (row) => row.length,
    );
    return Math.max(0, ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)));
  });
  return SEPARATORS[scores.findIndex((score) => score >= 0.9 * Math.max(...scores))];
}

export const readCsv: Reader = (file, _companions, { encoding, runner }) => {
  let text = decodeText(file, encoding).replace(/\r+\n?/g, '\n');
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

export function wktColumn(geometry: Geometry): Column {
  const values = Array.from(geometry.kinds, (_, row) => {
    const shape = toGeoJson(geometry, row);
    return shape ? geoJSONToWkt(shape) : '';
  });
  return { kind: 'text', name: 'wkt', codes: indices(values.length), values };
}

/** For formats without shapes of their own: adds them as WKT, unless the table came with such a column in the wanted system. */
export function columnsWithWkt({ columns, geometry, crs }: Table): Column[] {
  const reprojected = geometry?.geographic && crs && crs.name !== WGS84.name;
  if (!geometry || (!reprojected && columns.some((column) => columnType(column) === 'geometry'))) return columns;
  return [
    ...columns.filter((column) => column.name.toLowerCase() !== 'wkt' && columnType(column) !== 'geometry'),
    wktColumn(geometry),
  ];
}

export function csvText(columns: Column[], rowCount: number, disarmFormulas: boolean): string {
  const escaped = (cell: string) => {
    const text = disarmFormulas && FORMULA.test(cell) ? `'${cell}` : cell;
    // Semicolons and tabs are quoted too, since a spreadsheet may split on them and run what follows.
    return /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const writers = columns.map((column) => {
    if (column.kind === 'number') return (row: number) => cellText(column, row);
    const values = column.values.map(escaped);
    return (row: number) => values[column.codes[row]];
  });
  const lines = [columns.map(({ name }) => escaped(name)).join(',')];
  const cells = writers.map(() => '');
  for (let row = 0; row < rowCount; row++) {
    for (let at = 0; at < cells.length; at++) cells[at] = writers[at](row);
    lines.push(cells.join(','));
  }
  return `${lines.join('\n')}\n`;
}

export const writeCsv: Writer = (table, { forExcel }) =>
  new TextEncoder().encode((forExcel ? '\ufeff' : '') + csvText(columnsWithWkt(table), table.rowCount, true));
