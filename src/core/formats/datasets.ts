import { InputError } from '../errors';
import { msg } from '../wording/message';
import { extensionOf } from './format';

/** For each format that comes as several files, the extensions of the others. The first few are needed. */
const COMPANIONS: Record<string, { needed: string[]; optional: string[] }> = {
  shp: {
    needed: ['dbf', 'shx'],
    optional: ['prj', 'cpg', 'qix', 'sbn', 'sbx', 'qmd', 'qpj', 'shp.xml', 'fix', 'ain', 'aih', 'atx'],
  },
  tab: { needed: [], optional: ['dat', 'map', 'id', 'ind'] },
  mif: { needed: [], optional: ['mid'] },
};

const GEODATABASE = /^(.*?\.gdb)\//i;

export function geodatabaseOf(name: string): string | undefined {
  return GEODATABASE.exec(name)?.[1];
}

export function isCompanion(name: string, of: string): boolean {
  const { needed = [], optional = [] } = Object.hasOwn(COMPANIONS, extensionOf(of)) ? COMPANIONS[extensionOf(of)] : {};
  const stem = of.slice(0, of.lastIndexOf('.')).toLowerCase();
  return [...needed, ...optional].some((extension) => name.toLowerCase() === `${stem}.${extension}`);
}

/** What to call a dataset: its first file, or the folder of a geodatabase. */
export function datasetName(files: readonly { name: string }[]): string {
  return (geodatabaseOf(files[0].name) ?? files[0].name).replace(/^.*\//, '');
}

/** Sorts files into datasets: each a file followed by its companions, or all the files of a .gdb folder. */
export function groupFiles<File extends { name: string }>(files: readonly File[]): File[][] {
  const visible = files.filter(({ name }) => !/(^|\/)(\.(?!\.)|__MACOSX|Thumbs\.db$|desktop\.ini$|~\$)/i.test(name));
  const folders = [...new Set(visible.flatMap(({ name }) => geodatabaseOf(name) ?? []))];
  const loose = visible.filter(({ name }) => !geodatabaseOf(name));
  const owners = loose.filter(({ name }) => Object.hasOwn(COMPANIONS, extensionOf(name)));
  const datasets = loose
    .filter(({ name }) => !owners.some((owner) => isCompanion(name, owner.name)))
    .map((file) => [file, ...(owners.includes(file) ? loose.filter(({ name }) => isCompanion(name, file.name)) : [])]);
  for (const [file, ...companions] of datasets) {
    const missing =
      owners.includes(file) &&
      COMPANIONS[extensionOf(file.name)].needed.find(
        (extension) => !companions.some(({ name }) => extensionOf(name) === extension),
      );
    if (missing)
      throw new InputError(
        msg`${file.name} came without its .${missing} file. Give all the files of that name together, or zip them.`,
      );
  }
  return [...datasets, ...folders.map((folder) => visible.filter(({ name }) => geodatabaseOf(name) === folder))];
}

/** A folder of exports often comes with its notes. */
export function isNotes(name: string): boolean {
  return /read.?me[^/]*$|\.(md|pdf|docx?)$/i.test(name);
}
