import type { Analysis } from '../../core/analysis/analysis';
import { newRecord } from '../../core/analysis/history';
import type { AnalysisName } from '../../core/analysis/list';
import { ANALYSES } from '../../core/analysis/list';
import { packOutcome } from '../../core/analysis/outcome';
import type { StoredFile } from '../../core/analysis/workspace';
import { readStoredFile } from '../../core/analysis/workspace';
import type { Kind } from '../../core/import/kinds';
import { viewRows } from '../../core/intake/check';
import { checkedTable, trialReadingAnalysis } from '../../core/intake/check.analysis';
import type { Runner } from '../../core/runner';
import type { Locale } from '../../core/wording/locale';
import type { StoredProject } from '../projects/blob-folder';
import { blobsIn, workspaceOf } from '../projects/blob-folder';
import type { Project } from '../projects/project';
import { blobsOf } from '../projects/project';
import { openProjectFile, packProject } from '../projects/project-file';
import { exportFile } from './exports';
import { importFiles, makeSample } from './imports';
import { engineFor } from './project-engine';

/** Packs the outcome here, so that the main thread only has to store it. */
async function analyse({ stored, name }: { stored: StoredProject; name: AnalysisName }, runner: Runner) {
  const analysis: Analysis = ANALYSES[name];
  const outcome = await engineFor(stored, runner).outcome(analysis);
  return {
    bytes: packOutcome(analysis, outcome),
    basis: outcome.bases[name],
    record: newRecord(analysis, outcome.result, stored.project),
  };
}

async function rows(
  { stored, kind, rows: wanted }: { stored: StoredProject; kind: Kind; rows: number[] },
  runner: Runner,
) {
  const { table } = checkedTable(await engineFor(stored, runner).result(trialReadingAnalysis), kind);
  return viewRows(
    table,
    wanted.filter((row) => row < table.rowCount),
  );
}

/** Puts a .mainstay file's blobs in the new project's folder, and gives its manifest. */
async function unpackProject({ stored, file }: { stored: StoredProject; file: StoredFile }): Promise<Project> {
  const { contents, readBlob } = await openProjectFile(await readStoredFile(workspaceOf(stored), file));
  for (const blob of blobsOf(contents)) await blobsIn(stored.folder).write(await readBlob(blob));
  return contents;
}

const listCrs = async (_input: null) => (await import('../../core/formats/gdal/crs')).listCrs();

export const JOBS = { listCrs, importFiles, makeSample, analyse, exportFile, packProject, unpackProject, rows };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface JobRequest<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  /** For the words in an exported file. */
  locale: Locale;
  channel: string;
}
