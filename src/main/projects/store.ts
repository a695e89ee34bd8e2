import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { constants, copyFile, mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { lock } from 'proper-lockfile';
import { InputError } from '../../core/errors';
import { checkLimit } from '../../core/table/limits';
import type { Message } from '../../core/wording/message';
import { msg } from '../../core/wording/message';
import { describeError } from '../describe-error';
import { writeWhole } from '../write-whole';
import {
  blobsOf,
  DEFAULT_SETTINGS,
  FORMAT_VERSION,
  type Project,
  parseProject,
  projectSchema,
  type StoredFile,
} from './project';

/** Milliseconds after which a lock, or a stray file, is taken to be left from a copy that was killed. */
const [STALE_LOCK, STALE_FILE] = [5000, 86_400_000];
const GONE = msg`That project is no longer there.`;

/** Gives the hash that it is kept under. */
export async function writeBlob(folder: string, bytes: Uint8Array): Promise<string> {
  const blob = Buffer.from(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toString('hex');
  await writeWhole(join(folder, blob), bytes);
  return blob;
}

async function removeStale(folder: string, keep: (name: string) => boolean): Promise<void> {
  for (const name of (await readdir(folder)).filter((listed) => !keep(listed))) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > STALE_FILE)
      await rm(join(folder, name), { recursive: true, force: true });
  }
}

export function dataHome(): string {
  return process.env.MAINSTAY_HOME || envPaths('Mainstay', { suffix: '' }).data;
}

/**
 * Keeps each project in a folder: project.json, and blobs named by their hash. Blobs are written first and never
 * changed, and project.json is replaced in one step, so a project is always as it was before a change or after it.
 * Every id that reaches a path here has been validated as a UUID or a hash.
 */
export class ProjectStore {
  private readonly root: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(home: string) {
    this.root = join(home, 'projects');
  }

  blobFolder(id: string): string {
    return join(this.root, id, 'blobs');
  }

  /** Those that cannot be opened are listed with the reason. */
  async list(): Promise<{ id: string; name: string; saved?: string; problem?: Message }[]> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    await removeStale(this.root, (name) => !name.endsWith('.part'));
    const ids = (await readdir(this.root)).filter((id) => projectSchema.shape.id.safeParse(id).success);
    const listed = ids.map((id) =>
      this.get(id).then(
        ({ name, saved }) => ({ id, name, saved }),
        (error: Error) => ({ id, name: id, saved: undefined, problem: describeError(error) }),
      ),
    );
    return (await Promise.all(listed)).sort((a, b) => (b.saved ?? '').localeCompare(a.saved ?? ''));
  }

  async get(id: string): Promise<Project> {
    const text = await readFile(this.manifest(id), 'utf8').catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new InputError(GONE) : error;
    });
    // A folder that was copied by hand is a project of its own.
    return { ...parseProject(text), id };
  }

  create(name: string, synthetic: boolean): Promise<Project> {
    return this.add({
      format: FORMAT_VERSION,
      id: '',
      name,
      saved: '',
      synthetic,
      sources: [],
      mappings: {},
      settings: DEFAULT_SETTINGS,
      results: {},
    });
  }

  duplicate(id: string, name: string): Promise<Project> {
    return this.locked(id, async () => {
      const project = await this.get(id);
      return this.add({ ...project, name }, async (blobs) => {
        for (const blob of blobsOf(project))
          await copyFile(join(this.blobFolder(id), blob), join(blobs, blob), constants.COPYFILE_FICLONE);
      });
    });
  }

  /** Each change is made to what the last one saved. `spare` blobs are removed unless the change uses them. */
  update(id: string, change: (project: Project) => Project | Promise<Project>, spare: string[] = []): Promise<Project> {
    return this.locked(id, async () => {
      const before = await this.get(id);
      const changed = await change(before);
      const [blobs, had, used] = [this.blobFolder(id), blobsOf(before), blobsOf(changed)];
      for (const blob of used) if (!had.has(blob)) await stat(join(blobs, blob));
      const after = changed === before ? before : await this.save(changed, id);
      for (const blob of [...had, ...spare]) if (!used.has(blob)) await rm(join(blobs, blob), { force: true });
      await removeStale(blobs, (name) => used.has(name));
      return after;
    });
  }

  remove(id: string): Promise<void> {
    return this.locked(id, async () => {
      await rename(join(this.root, id), join(this.root, `${id}.part`)).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
      });
      await rm(join(this.root, `${id}.part`), { recursive: true, force: true });
    });
  }

  putBlob(id: string, bytes: Uint8Array): Promise<string> {
    return writeBlob(this.blobFolder(id), bytes);
  }

  async addChunk(id: string, upload: string, offset: number, bytes: Uint8Array): Promise<void> {
    checkLimit(msg`The file`, 'fileBytes', offset + bytes.length);
    const file = await open(this.uploadPath(id, upload), offset === 0 ? 'w' : 'a');
    try {
      if ((await file.stat()).size !== offset)
        throw new InputError(msg`Part of the file went missing on the way in. Drop it again.`);
      await file.appendFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
  }

  async finishUpload(id: string, upload: string, name: string): Promise<StoredFile> {
    const hash = createHash('sha256');
    let size = 0;
    for await (const chunk of createReadStream(this.uploadPath(id, upload), { highWaterMark: 2 ** 20 })) {
      hash.update(chunk);
      size += chunk.length;
    }
    const blob = hash.digest('hex');
    await rename(this.uploadPath(id, upload), join(this.blobFolder(id), blob));
    return { name, blob, size };
  }

  async dropUploads(id: string, uploads: string[]): Promise<void> {
    for (const upload of uploads) await rm(this.uploadPath(id, upload), { force: true });
  }

  private uploadPath(id: string, upload: string): string {
    return join(this.blobFolder(id), `${upload}.part`);
  }

  private manifest(id: string): string {
    return join(this.root, id, 'project.json');
  }

  /** One piece of work at a time: by a queue within this copy of Mainstay, and by a lock between copies. */
  private locked<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(async () => {
      const retries = { retries: 150, minTimeout: 5, maxTimeout: 100, randomize: true };
      const release = await lock(join(this.root, id), {
        stale: STALE_LOCK,
        retries,
        realpath: false,
        onCompromised: () => {},
      });
      return work().finally(() => release().catch(() => {}));
    });
    this.queue = done.catch(() => {});
    return done;
  }

  /** The folder is filled under another name, so that a project appears whole or not at all. */
  private async add(project: Project, fill?: (blobs: string) => Promise<void>): Promise<Project> {
    const id = randomUUID();
    const draft = `${id}.part`;
    try {
      await mkdir(this.blobFolder(draft), { recursive: true, mode: 0o700 });
      await fill?.(this.blobFolder(draft));
      const saved = await this.save({ ...project, id }, draft);
      await rename(join(this.root, draft), join(this.root, id));
      return saved;
    } finally {
      await rm(join(this.root, draft), { recursive: true, force: true });
    }
  }

  private async save(project: Project, folder: string): Promise<Project> {
    const saved = projectSchema.parse({ ...project, saved: new Date().toISOString() });
    await writeWhole(this.manifest(folder), `${JSON.stringify(saved, null, 2)}\n`);
    return saved;
  }
}
