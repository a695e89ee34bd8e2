import type { InputFile } from '../formats/format';
import type { Kind } from '../import/kinds';
import { type Attachment, type Contents, type Source, type StoredFile, sha256, type Workspace } from './workspace';

/**
 * A workspace that is stored nowhere.
 *
 * @example
 * const workspace = new MemoryWorkspace({ risk: { horizon: 5 } });
 * workspace.addSource('pipes', [{ name: 'pipes.csv', bytes }]);
 */
export class MemoryWorkspace implements Workspace {
  contents: Contents;
  private readonly blobs = new Map<string, Uint8Array>();

  /** @param settings By group. Whatever is left out takes its default. */
  constructor(settings: Contents['settings'] = {}) {
    this.contents = { sources: [], mappings: {}, settings, histories: {}, results: {} };
  }

  async readBlob(blob: string): Promise<Uint8Array> {
    const bytes = this.blobs.get(blob);
    if (!bytes) throw new Error(`The workspace has no blob ${blob}.`);
    return bytes;
  }

  /** Gives the hash that the bytes are kept under. */
  addBlob(bytes: Uint8Array): string {
    const blob = sha256(bytes);
    this.blobs.set(blob, bytes);
    return blob;
  }

  addFile({ name, bytes }: InputFile): StoredFile {
    return { name, size: bytes.length, blob: this.addBlob(bytes) };
  }

  /** @param files A file, followed by any companions, such as a Shapefile's .dbf. */
  addSource(kind: Kind, files: InputFile[], reading: Omit<Source, 'kind' | 'files'> = {}): void {
    this.contents.sources.push({ ...reading, kind, files: files.map((file) => this.addFile(file)) });
  }

  attach(attachment: Attachment, file: InputFile): void {
    this.contents[attachment] = this.addFile(file);
  }
}
