import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Workspace } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import { msg } from '../../core/wording/message';
import { writeWhole } from '../write-whole';
import type { Blobs } from './migrations/migration';
import type { Project } from './project';

/** A project, and the folder that holds its blobs. It is plain data, so that it can be sent to a worker. */
export interface StoredProject {
  project: Project;
  folder: string;
}

export function blobsIn(folder: string): Blobs {
  return {
    read: (blob) =>
      readFile(join(folder, blob)).catch((error: NodeJS.ErrnoException) => {
        if (error.code === 'ENOENT') return undefined;
        throw error;
      }),
    async write(bytes) {
      // The asynchronous hash keeps the main thread free while a large result is stored.
      const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
      const blob = Buffer.from(digest).toString('hex');
      await writeWhole(join(folder, blob), bytes);
      return blob;
    },
  };
}

export function workspaceOf({ project, folder }: StoredProject): Workspace {
  return {
    contents: project,
    async readBlob(blob) {
      const bytes = await blobsIn(folder).read(blob);
      if (bytes) return bytes;
      throw new InputError(
        msg`A file of this project is no longer there. If another window has just changed the project, try again.`,
      );
    },
  };
}
