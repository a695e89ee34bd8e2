import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { constants, copyFile, mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { lock } from 'proper-lockfile';
import type { StoredFile } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import { checkLimit } from '../../core/table/limits';
import type { Message } from '../../core/wording/message';
import { msg } from '../../core/wording/message';
import { describeError } from '../describe-error';
import { writeWhole } from '../write-whole';
import type { StoredProject } from './blob-folder';
import { blobsIn } from './blob-folder';
import type { Manifest } from './manifest';
import { parseManifest, projectFrom } from './manifest';
import type { Blobs } from './migrations/migration';
import { blobsOf, emptyProject, FORMAT_VERSION, type Project, projectSchema } from './project';

/** Milliseconds after which a lock, or a stray file, is taken to be left from a copy that was killed. */
const STALE_LOCK = 5000;
const STALE_FILE = 86_400_000;

/** Gives the changed project. It may write blobs, and those that the project does not then use are removed. */
export type Change = (project: Project, writeBlob: Blobs['write']) => Project | Promise<Project>;
const GONE = msg`That project is no longer there.`;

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
  /** The blobs that running work may still read, and those of them that their project has since dropped. */
  private readonly loans = new Set<{ id: string; blobs: Set<string>; dropped: string[] }>();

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
      this.readManifest(id).then(
        ({ name, saved }) => ({ id, name, saved }),
        (error: Error) => ({ id, name: id, saved: undefined, problem: describeError(error) }),
      ),
    );
    return (await Promise.all(listed)).sort((a, b) => (b.saved ?? '').localeCompare(a.saved ?? ''));
  }

  /** A project in an older format is migrated, and saved so, when it is first opened. */
  async get(id: string): Promise<Project> {
    const manifest = await this.readManifest(id);
    return manifest.format === FORMAT_VERSION ? this.parse(id, manifest) : this.locked(id, () => this.load(id));
  }

  /** Lets `work` read the project as it is now. Its blobs stay until the work ends, whatever changes meanwhile. */
  async lend<Value>(id: string, work: (stored: StoredProject) => Promise<Value>): Promise<Value> {
    const loan = { id, blobs: new Set<string>(), dropped: [] };
    await this.get(id);
    // In the queue, so that no change comes between reading the manifest and marking its blobs.
    const project = await this.queued(async () => {
      const current = await this.parse(id, await this.readManifest(id));
      loan.blobs = blobsOf(current);
      this.loans.add(loan);
      return current;
    });
    try {
      return await work({ project, folder: this.blobFolder(id) });
    } finally {
      this.loans.delete(loan);
      // A failure to tidy up loses nothing, and a stray blob is removed in time.
      if (loan.dropped.length > 0) await this.update(id, (latest) => latest, loan.dropped).catch(() => {});
    }
  }

  create(name: string, synthetic: boolean): Promise<Project> {
    return this.add(emptyProject(name, synthetic));
  }

  duplicate(id: string, name: string): Promise<Project> {
    return this.locked(id, async () => {
      const project = await this.load(id);
      return this.add({ ...project, name }, async (blobs) => {
        for (const blob of blobsOf(project))
          await copyFile(join(this.blobFolder(id), blob), join(blobs, blob), constants.COPYFILE_FICLONE);
      });
    });
  }

  /** Each change is made to what the last one saved. `spare` blobs are removed unless the change uses them. */
  update(id: string, change: Change, spare: string[] = []): Promise<Project> {
    return this.locked(id, async () => {
      const before = await this.load(id);
      const folder = this.blobFolder(id);
      const written: string[] = [];
      const changed = await change(before, async (bytes) => {
        const blob = await blobsIn(folder).write(bytes);
        written.push(blob);
        return blob;
      });
      const had = blobsOf(before);
      for (const blob of blobsOf(changed)) if (!had.has(blob)) await stat(join(folder, blob));
      const after = changed === before ? before : await this.save(changed, id);
      await this.removeUnused(after, [...had, ...spare, ...written]);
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
    return blobsIn(this.blobFolder(id)).write(bytes);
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

  private async readManifest(id: string): Promise<Manifest> {
    const text = await readFile(this.manifest(id), 'utf8').catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new InputError(GONE) : error;
    });
    return parseManifest(text);
  }

  /** A folder that was copied by hand is a project of its own, so the id is the folder's. */
  private async parse(id: string, manifest: Manifest): Promise<Project> {
    return { ...(await projectFrom(manifest, blobsIn(this.blobFolder(id)))), id };
  }

  /** Reads the project, and saves it if it had to be migrated. Call it only under the lock. */
  private async load(id: string): Promise<Project> {
    const manifest = await this.readManifest(id);
    const project = await this.parse(id, manifest);
    if (manifest.format === FORMAT_VERSION) return project;
    const saved = await this.save(project, id);
    // Whatever its format, the old manifest named its blobs by their hashes.
    await this.removeUnused(saved, JSON.stringify(manifest).match(/\b[0-9a-f]{64}\b/g) ?? []);
    return saved;
  }

  /** Removes those of `candidates` that the project does not use, and any stray file that is old. */
  private async removeUnused(project: Project, candidates: string[]): Promise<void> {
    const folder = this.blobFolder(project.id);
    const used = blobsOf(project);
    const loanOf = (blob: string) => [...this.loans].find(({ id, blobs }) => id === project.id && blobs.has(blob));
    for (const blob of candidates.filter((candidate) => !used.has(candidate))) {
      const loan = loanOf(blob);
      if (loan) loan.dropped.push(blob);
      else await rm(join(folder, blob), { force: true });
    }
    await removeStale(folder, (name) => used.has(name) || loanOf(name) !== undefined);
  }

  /** One piece of work at a time, within this copy of Mainstay. */
  private queued<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** One piece of work at a time, between copies too. */
  private locked<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
    return this.queued(async () => {
      const retries = { retries: 150, minTimeout: 5, maxTimeout: 100, randomize: true };
      const release = await lock(join(this.root, id), {
        stale: STALE_LOCK,
        retries,
        realpath: false,
        onCompromised: () => {},
      });
      return work().finally(() => release().catch(() => {}));
    });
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
