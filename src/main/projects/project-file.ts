import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { InputError } from '../../core/errors';
import type { InputFile } from '../../core/formats/format';
import { unzip } from '../../core/formats/zip';
import { checkLimit } from '../../core/table/limits';
import { msg } from '../../core/wording/message';
import { blobsOf, type Project, parseProject } from './project';

const MANIFEST = 'project.json';
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** A .mainstay file is the project's folder, zipped. The manifest's hash is beside it, since the unzipper checks no sums. */
export function packProject(project: Project, blobs: Uint8Array[], name: string): Uint8Array {
  checkLimit(
    name,
    'unzippedBytes',
    blobs.reduce((total, { length }) => total + length, 0),
  );
  const manifest = new TextEncoder().encode(JSON.stringify(project, null, 2));
  const entries = Object.fromEntries([...blobsOf(project)].map((blob, at) => [`blobs/${blob}`, blobs[at]]));
  const bytes = zipSync(
    { [MANIFEST]: manifest, [`${MANIFEST}.sha256`]: new TextEncoder().encode(sha256(manifest)), ...entries },
    { level: 1 },
  );
  checkLimit(name, 'fileBytes', bytes.length);
  return bytes;
}

/** Checks every hash first. An entry is only ever looked up by the name that the manifest implies, and never used as a path. */
export function unpackProject(file: InputFile): { project: Project; blobs: Uint8Array[] } {
  const damaged = new InputError(msg`${file.name} is damaged, or not a Mainstay project. It has been left as it is.`);
  const entries = new Map(unzip(file).map(({ name, bytes }) => [name, bytes]));
  const verified = (name: string, hash: string) => {
    const bytes = entries.get(name);
    if (!bytes || sha256(bytes) !== hash) throw damaged;
    return bytes;
  };
  const text = (name: string) => new TextDecoder().decode(entries.get(name));
  if (!entries.has(MANIFEST)) throw damaged;
  const project = parseProject(text(MANIFEST));
  verified(MANIFEST, text(`${MANIFEST}.sha256`));
  return { project, blobs: [...blobsOf(project)].map((blob) => verified(`blobs/${blob}`, blob)) };
}
