import { InputError } from '../errors';
import { msg } from '../wording/message';
import { extensionOf, type InputFile, stemOf } from './format';
import { FORMATS } from './list';

/** Keyed by the extension of the main file. */
const COMPANIONS = new Map(FORMATS.flatMap(({ companions = {} }) => Object.entries(companions)));

const FOLDER_EXTENSIONS = FORMATS.flatMap(({ folder, extensions }) => (folder ? extensions : []));
const DATASET_FOLDER = new RegExp(`^(.*?\\.(?:${FOLDER_EXTENSIONS.join('|')}))/`, 'i');

/** Hidden files, and those that macOS, Windows and Office leave beside the user's own. */
const SYSTEM_FILE = /(^|\/)(\.(?!\.)|__MACOSX|Thumbs\.db$|desktop\.ini$|~\$)/i;

/** The folder that a file is in, if that folder is itself a dataset, as a geodatabase is. */
function datasetFolderOf(name: string): string | undefined {
  return DATASET_FOLDER.exec(name)?.[1];
}

export function isCompanion(name: string, mainFile: string): boolean {
  const { required = [], optional = [], auxiliary = [] } = COMPANIONS.get(extensionOf(mainFile)) ?? {};
  const stem = mainFile.slice(0, mainFile.lastIndexOf('.')).toLowerCase();
  return [...required, ...optional, ...auxiliary].some((extension) => name.toLowerCase() === `${stem}.${extension}`);
}

/** Whether a file with this extension holds part of a dataset whose main file is another. */
export function isCompanionExtension(extension: string): boolean {
  return [...COMPANIONS.values()].some(({ required = [], optional = [] }) =>
    [...required, ...optional].includes(extension),
  );
}

/** What to call a dataset: its first file, or the folder of a geodatabase. */
export function datasetName(files: readonly { name: string }[]): string {
  return (datasetFolderOf(files[0].name) ?? files[0].name).replace(/^.*\//, '');
}

function checkComplete([file, ...companions]: { name: string }[]): void {
  const given = companions.map(({ name }) => extensionOf(name));
  const missing = COMPANIONS.get(extensionOf(file.name))?.required?.find((extension) => !given.includes(extension));
  if (missing)
    throw new InputError(
      msg`${file.name} came without its .${missing} file. Give all the files of that name together, or zip them.`,
    );
}

/** Sorts files into datasets: each a file followed by its companions, or all the files of a .gdb folder. */
export function groupFiles<File extends { name: string }>(files: readonly File[]): File[][] {
  const visible = files.filter(({ name }) => !SYSTEM_FILE.test(name));
  const folders = [...new Set(visible.flatMap(({ name }) => datasetFolderOf(name) ?? []))];
  const loose = visible.filter(({ name }) => !datasetFolderOf(name));
  const owners = loose.filter(({ name }) => COMPANIONS.has(extensionOf(name)));
  const mainFiles = loose.filter(({ name }) => !owners.some((owner) => isCompanion(name, owner.name)));
  const datasets = mainFiles.map((file) => {
    const companions = owners.includes(file) ? loose.filter(({ name }) => isCompanion(name, file.name)) : [];
    return [file, ...companions];
  });
  for (const dataset of datasets) checkComplete(dataset);
  return [...datasets, ...folders.map((folder) => visible.filter(({ name }) => datasetFolderOf(name) === folder))];
}

/** A geodatabase is often zipped from inside its folder. This puts such entries in a folder named after the archive. */
export function restoreFolder(archive: string, entries: InputFile[]): InputFile[] {
  const topLevel = entries.filter(({ name }) => !name.includes('/')).map(({ name }) => extensionOf(name));
  const format = FORMATS.find(({ folder }) => folder && topLevel.includes(folder.contains));
  if (!format) return entries;
  // Both "mains.zip" and "mains.gdb.zip" give "mains.gdb".
  const folder = `${stemOf(stemOf(archive))}.${format.extensions[0]}`;
  return entries.map(({ name, bytes }) => ({ name: `${folder}/${name}`, bytes }));
}

/** A folder of exports often comes with its notes. */
export function isNotes(name: string): boolean {
  return /read.?me[^/]*$|\.(md|pdf|docx?)$/i.test(name);
}
