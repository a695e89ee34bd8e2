import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { caseFile } from '../../core/tables.fixture';
import { mainstay, scratch } from '../built.fixture';

const { folder, remove } = scratch();
const RISK = 'risk --pipes p.csv --breaks b.csv --model glm --threads 1'.split(' ');
const withMeanings = (...flags) => mainstay(folder, [...RISK, ...flags.flatMap((flag) => ['--meaning', flag])]);

beforeAll(() => {
  writeFileSync(join(folder, 'p.csv'), caseFile('status-phrases/pipes.csv').bytes);
  writeFileSync(join(folder, 'b.csv'), caseFile('status-phrases/breaks.csv').bytes);
});
afterAll(remove);

test('--meaning goes to the table that has the value', async () => {
  const { notes } = await withMeanings('status:in service=abandoned', 'breaks.status:Closed by Huy=cancelled');
  expect(notes).toMatch(/p\.csv: 20 rows set aside.*"In service".*--meaning 'status:In service=active'/);
  expect(notes).toMatch(/b\.csv: 30 rows set aside.*"Closed by Huy"/);
  expect(notes).toContain('40 pipes');
});

test.each([
  ['status', 'role:VALUE=MEANING'],
  ['material:PVC=main', 'have no meanings'],
  ['status:Dead=abandoned', 'No row has status equal to "Dead"'],
  ['breaks.status:Active=cancelled', 'No row has'],
  ['status:Active=cancelled', 'The meanings are active, abandoned, planned'],
])('--meaning %s is refused', async (flag, reason) => {
  const { code, notes } = await withMeanings(flag);
  expect([code > 0, notes]).toEqual([true, expect.stringContaining(reason)]);
});

test("the sample town's report accounts for every row and pipe", async () => {
  await mainstay(folder, 'sample . --pipes 600');
  await mainstay(
    folder,
    'report --pipes pipes.geojson --breaks breaks.csv --model glm --where function!=service --out r.pdf',
  );
  const { text } = await extractText(new Uint8Array(readFileSync(join(folder, 'r.pdf'))), { mergePages: true });
  const numbersIn = (pattern) => text.replaceAll(',', '').match(pattern).slice(1).map(Number);
  for (const file of ['pipes.geojson', 'breaks.csv']) {
    const [read, used, setAside] = numbersIn(`${file}: (\\d+) rows read: (\\d+) used and (\\d+) set aside`);
    expect([used + setAside, setAside > 0]).toEqual([read, true]);
  }
  expect(numbersIn(/(\d+) pipes read and all ranked/)).toEqual(numbersIn(/geojson: 600 rows read: (\d+)/));
});
