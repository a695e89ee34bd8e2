import type { Kind } from '../../core/import/kinds';
import { checkLimit } from '../../core/table/limits';
import { t } from '../../core/wording/translate';
import type { ProjectView } from '../../main/api/types';
import { CallError, call, request } from './client';
import { createStore } from './store';

export interface NamedFile {
  /** With its folders, for those inside a dropped folder. */
  name: string;
  file: File;
}

const CHUNK_BYTES = 8 * 2 ** 20;

export const uploading = createStore<{ fraction: number; cancel(): void } | null>(null);

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile)
    return [
      {
        name: entry.fullPath.slice(1),
        file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesUnder(inner)));
  }
}

export function named(files: Iterable<File>): NamedFile[] {
  return Array.from(files, (file) => ({ name: file.name, file }));
}

/** Must be called during the drop event itself, after which the items are gone. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<NamedFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.some(({ isDirectory }) => isDirectory)
    ? (await Promise.all(entries.map(filesUnder))).flat()
    : named(files);
}

export function pickFiles(accept = ''): Promise<NamedFile[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(named(input.files ?? []));
    input.click();
  });
}

export async function importFiles(project: string, files: NamedFile[], kind?: Kind): Promise<ProjectView> {
  for (const { name, file } of files) checkLimit(name, 'fileBytes', file.size);
  const total = files.reduce((bytes, { file }) => bytes + file.size, 0);
  const uploads = files.map(({ name }) => ({ id: crypto.randomUUID(), name }));
  let sent = 0;
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  try {
    for (const [at, { file }] of files.entries()) {
      for (let offset = 0; offset === 0 || offset < file.size; offset += CHUNK_BYTES) {
        uploading.update(() => ({ fraction: sent / (total || 1), cancel }));
        const body = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer();
        if (cancelled) throw new CallError(t`Importing was cancelled. Nothing was changed.`, true);
        await request(`uploads/${project}/${uploads[at].id}/${offset}`, { method: 'POST', body });
        sent += body.byteLength;
      }
    }
  } catch (error) {
    await call('dropUploads', { project, uploads: uploads.map(({ id }) => id) });
    throw error;
  } finally {
    uploading.update(() => null);
  }
  return call('importFiles', { project, kind, uploads });
}

/** Goes by way of a Blob, since a link to the file itself would be a navigation, which the shell blocks. */
export function download(bytes: Uint8Array | Blob, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
