import { viewRows } from '../../core/intake/check';
import type { Kind } from '../../core/intake/kinds';
import type { Runner } from '../../core/runner';
import type { Locale } from '../../core/wording/locale';
import { analyse } from './analyses';
import { exportFile } from './exports';
import { importFiles, makeSample } from './imports';
import { ProjectData, type Stored } from './project-data';
import { openProjectFile } from './project-files';

async function rows({ stored, kind, rows: wanted }: { stored: Stored; kind: Kind; rows: number[] }, runner: Runner) {
  const { table } = await new ProjectData(stored, runner).side(kind);
  return viewRows(
    table,
    wanted.filter((row) => row < table.rowCount),
  );
}

const listCrs = async (_input: null) => (await import('../../core/formats/gdal/crs')).listCrs();

export const JOBS = { listCrs, importFiles, makeSample, analyse, exportFile, openProjectFile, rows };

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
