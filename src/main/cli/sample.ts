import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { sampleFiles } from '../../core/sample/files';
import { DEFAULT_TOWN, type TownOptions } from '../../core/sample/town';
import { msg } from '../../core/wording/message';
import { writeWhole } from '../write-whole';
import { numberBetween } from './options';
import { say } from './output';

async function run(folder: string, options: TownOptions & { force?: boolean }): Promise<void> {
  const files = await sampleFiles(options);
  await mkdir(folder, { recursive: true });
  for (const { name, bytes } of options.force ? [] : files) {
    const existing = await readFile(join(folder, name)).catch(() => null);
    if (existing && !existing.equals(bytes))
      throw new InputError(msg`${join(folder, name)} is already there. Use an empty folder, or --force to replace it.`);
  }
  for (const { name, bytes } of files) await writeWhole(join(folder, name), bytes);
  say(`Wrote a synthetic town to ${folder}: ${files.map(({ name }) => name).join(', ')}.`);
}

export function define(command: Command): void {
  command
    .argument('<folder>')
    .option('--pipes <n>', 'how many pipes', numberBetween(50, 1_000_000), DEFAULT_TOWN.pipes)
    .option('--years <n>', 'years of break records', numberBetween(1, 60), DEFAULT_TOWN.years)
    .option('--seed <n>', 'which town', numberBetween(0, 2 ** 31 - 1), DEFAULT_TOWN.seed)
    .option('--force', 'replace files of the same names')
    .action(run);
}
