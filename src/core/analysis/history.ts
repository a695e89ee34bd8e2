import type { Analysis, History, HistoryRecord } from './analysis';
import { Graph, tablesHash } from './graph';
import { type Contents, type HistoryEntry, sha256, type Workspace } from './workspace';

export interface NewRecord {
  entry: HistoryEntry;
  bytes: Uint8Array;
}

/** What a result adds to its analysis's history, if that keeps one. */
export function newRecord(analysis: Analysis, result: unknown, contents: Contents): NewRecord | undefined {
  const { history } = analysis;
  if (!history) return undefined;
  const record = history.recordOf(result);
  const bytes = history.format.write(record);
  const kinds = new Graph(contents).resolve(analysis).tables;
  const data = kinds.length > 0 ? { kinds, hash: tablesHash(contents, kinds) } : undefined;
  return { bytes, entry: { blob: sha256(bytes), group: history.groupOf?.(record) ?? '', data } };
}

/** Puts the entry first. A record that is made again moves up, and pushes no other out. */
export function withEntry(entries: HistoryEntry[], entry: HistoryEntry, most: number): HistoryEntry[] {
  const all = [entry, ...entries.filter(({ blob }) => blob !== entry.blob)];
  const dropped = all.filter(({ group }) => group === entry.group).slice(most);
  return all.filter((other) => !dropped.includes(other));
}

export function recordsOf<Kept>(
  workspace: Workspace,
  { name, history }: { name: string; history?: Pick<History<never, Kept>, 'format'> },
): HistoryRecord<Kept>[] {
  if (!history) throw new Error(`The analysis ${name} keeps no history.`);
  return (workspace.contents.histories[name] ?? []).map((entry) => ({
    ...entry,
    read: async () => history.format.read({ name: entry.group || name, bytes: await workspace.readBlob(entry.blob) }),
  }));
}

/** Whether the tables that a record was made from are known to have changed since. */
export function hasDataChanged({ data }: HistoryEntry, contents: Contents): boolean {
  return data !== undefined && data.hash !== tablesHash(contents, data.kinds);
}
