// A .mainstay file is the project's folder, zipped. The manifest's hash is beside it, since the unzipper checks no sums.
import { zipSync } from 'fflate';
import type { Workspace } from '../../core/analysis/workspace';
import { sha256 } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import type { InputFile } from '../../core/formats/format';
import { unzip } from '../../core/formats/zip';
import { sum } from '../../core/numeric/arrays';
import { checkLimit } from '../../core/table/limits';
import { msg } from '../../core/wording/message';
import type { StoredProject } from './blob-folder';
import { blobsIn, workspaceOf } from './blob-folder';
import { parseManifest, projectFrom } from './manifest';
import type { Project } from './project';
import { blobsOf } from './project';

const MANIFEST = 'project.json';
const BLOBS = 'blobs/';

export async function packProject(stored: StoredProject): Promise<Uint8Array> {
  // A file that the user has removed must not travel with the project, so what could be undone stays behind.
  const project = { ...stored.project, undo: [] };
  const { results, name } = project;
  const workspace = workspaceOf(stored);
  const entries: Record<string, Uint8Array> = {};
  const keptResults = { ...results };
  for (const blob of blobsOf({ ...project, results: {} })) entries[BLOBS + blob] = await workspace.readBlob(blob);
  // A damaged result must not make a file that would be refused, so it is left to be made again.
  for (const [analysis, entry] of Object.entries(results)) {
    const bytes = entry && (await blobsIn(stored.folder).read(entry.blob));
    if (entry && bytes && sha256(bytes) === entry.blob) entries[BLOBS + entry.blob] = bytes;
    else keptResults[analysis] = null;
  }
  checkLimit(name, 'unzippedBytes', sum(Object.values(entries).map(({ length }) => length)));

  const manifest = Buffer.from(JSON.stringify({ ...project, results: keptResults }, null, 2));
  const bytes = zipSync(
    { [MANIFEST]: manifest, [`${MANIFEST}.sha256`]: Buffer.from(sha256(manifest)), ...entries },
    { level: 1 },
  );
  checkLimit(name, 'fileBytes', bytes.length);
  return bytes;
}

/**
 * Opens a .mainstay file of any released format, in memory. Every hash is checked first, and no entry's name is ever
 * used as a path.
 */
export async function openProjectFile(file: InputFile): Promise<Workspace & { contents: Project }> {
  const damaged = new InputError(msg`${file.name} is damaged, or not a Mainstay project. It has been left as it is.`);
  const entries = new Map(unzip(file).map(({ name, bytes }) => [name, bytes]));
  const text = (name: string) => new TextDecoder().decode(entries.get(name));
  const manifestBytes = entries.get(MANIFEST);
  if (!manifestBytes) throw damaged;
  const manifest = parseManifest(text(MANIFEST));
  if (sha256(manifestBytes) !== text(`${MANIFEST}.sha256`)) throw damaged;

  // Each is kept under the hash that it really has, so a damaged one is as good as missing.
  const blobs = new Map<string, Uint8Array>();
  const write = async (bytes: Uint8Array) => {
    const blob = sha256(bytes);
    blobs.set(blob, bytes);
    return blob;
  };
  const readBlob = async (blob: string) => {
    const bytes = blobs.get(blob);
    if (!bytes) throw damaged;
    return bytes;
  };
  for (const [name, bytes] of entries) if (name.startsWith(BLOBS)) await write(bytes);

  const contents = await projectFrom(manifest, { read: readBlob, write });
  if ([...blobsOf(contents)].some((blob) => !blobs.has(blob))) throw damaged;
  return { contents, readBlob };
}
