import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../../core/errors';
import { groupFiles, isCompanion } from '../../core/formats/datasets';
import type { InputFile } from '../../core/formats/format';
import { openTable } from '../../core/pipes/records/open';
import { checkLimit } from '../../core/table/limits';
import type { Table } from '../../core/table/table';
import { msg } from '../../core/wording/message';
import { checkMemory } from '../jobs/memory';

export async function readInput(path: string, name = basename(path)): Promise<InputFile> {
  const { size } = await stat(path);
  checkLimit(name, 'fileBytes', size);
  checkMemory([{ name, size }]);
  return { name, bytes: await readFile(path) };
}

/** A file with its companions, or the files of a .gdb folder. */
export async function readDataset(given: string): Promise<InputFile[]> {
  const path = resolve(given);
  const found = await stat(path).catch(() => null);
  if (!found) throw new InputError(msg`There is no file ${given}.`);
  if (found.isDirectory() && !/\.gdb$/i.test(path))
    throw new InputError(msg`${given} is a folder. Give a file in it, or a .gdb folder.`);
  const folder = found.isDirectory() ? path : dirname(path);
  const others = (await readdir(folder, { withFileTypes: true })).filter(
    (entry) => !entry.isDirectory() && (found.isDirectory() || isCompanion(entry.name, basename(path))),
  );
  const paths = [...(found.isDirectory() ? [] : [path]), ...others.map(({ name }) => join(folder, name))];
  const files = await Promise.all(
    paths.map((file) => readInput(file, relative(dirname(path), file).replaceAll('\\', '/'))),
  );
  if (files.length === 0) throw new InputError(msg`${given} is empty.`);
  return groupFiles(files)[0] ?? files;
}

/** The first sheet or layer of a file that is no source of a workspace. */
export async function readTable(path: string): Promise<Table> {
  return openTable(await readDataset(path));
}
