import type { Analysis } from '../../core/analysis/analysis';
import type { AnalysisName } from '../../core/analysis/list';
import { ANALYSES } from '../../core/analysis/list';
import { LIGHT } from '../../core/charts/palette';
import { writeTable } from '../../core/formats/registry';
import type { Runner } from '../../core/runner';
import { msg } from '../../core/wording/message';
import type { StoredProject } from '../projects/blob-folder';
import { engineFor } from './project-engine';

export interface ExportRequest {
  analysis: AnalysisName;
  /** One of the analysis's tables. With none, `format` names one of its other files. */
  table?: string;
  format: string;
  sourceCrs?: boolean;
  options?: unknown;
}

export async function exportFile(
  { stored, request }: { stored: StoredProject; request: ExportRequest },
  runner: Runner,
): Promise<Uint8Array> {
  const { format, sourceCrs, options } = request;
  const engine = engineFor(stored, runner);
  const analysis: Analysis = ANALYSES[request.analysis];
  if (request.table === undefined) return engine.file(analysis, format, options);
  const table = await engine.table(analysis, request.table, options);
  runner.report({ stage: msg`Writing the file` });
  return writeTable(table, `${table.name}.${format}`, { sourceCrs, forExcel: true, classColours: LIGHT.risk });
}
