import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Dataset } from './import/dataset';
import { assembleNetwork } from './pipes/records/assemble';
import { readRecords } from './pipes/records/read-records';
import { inlineRunner } from './runner';
import { cellText } from './table/table';
import { translate } from './wording/translate';

export const runner = inlineRunner();

export const fileOf = (name, content) => ({
  name,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});

export async function open(name, content, { encoding, crs, mapping, layer = 0, companions = [] } = {}) {
  const dataset = await Dataset.open([fileOf(name, content), ...companions], { runner, encoding });
  return dataset.table(dataset.layers[layer], runner, mapping, crs);
}

export const csv = (text) => open('table.csv', text);

export function cells(table, name) {
  const column = table.columns.find((other) => other.name === name);
  return Array.from({ length: table.rowCount }, (_, row) => cellText(column, row));
}

/** Takes CSV text or tables. `findings` gives the file rows of each finding whose text matches. */
export async function read(pipes, breaks, mappings = {}, areas = []) {
  const tables = await Promise.all([pipes, breaks].map((given) => (typeof given === 'string' ? csv(given) : given)));
  const sides = await assembleNetwork({ pipes: [tables[0]], breaks: [tables[1]], areas }, mappings);
  const findings = (side, pattern) =>
    sides[side].reader.findings
      .filter(({ text }) => pattern.test(translate(text)))
      .flatMap(({ rows }) => Array.from(rows, (row) => sides[side].table.lines[row]));
  return { ...readRecords(sides), sides, findings };
}

/** A file of src/core/cases, which holds small exports with the traits of real ones. */
export function caseFile(path) {
  return { name: basename(path), bytes: readFileSync(new URL(`cases/${path}`, import.meta.url)) };
}
