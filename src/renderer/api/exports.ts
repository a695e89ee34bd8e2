import type { ExportOptionsOf, TableNameOf } from '../../core/analysis/engine';
import type { Analyses, AnalysisName } from '../../core/analysis/list';
import type { ProjectView } from '../../main/api/types';
import { call } from './client';
import { download } from './files';
import { attempt } from './notices';
import { editsSaved } from './project';

type Named = Pick<ProjectView, 'id' | 'name'>;

interface ExportRequest<Name extends AnalysisName> {
  analysis: Name;
  /** With none, `format` names one of the analysis's other files. */
  table?: TableNameOf<Analyses[Name]>;
  format: string;
  sourceCrs?: boolean;
  options?: ExportOptionsOf<Analyses[Name]>;
}

function save(name: string, make: () => Promise<Uint8Array>): Promise<unknown> {
  return attempt(async () => {
    await editsSaved();
    download(await make(), name);
  });
}

/** The file is named after the project, then `title`. */
export function exportFile<Name extends AnalysisName>(
  { id, name }: Named,
  request: ExportRequest<Name>,
  title: string,
): Promise<unknown> {
  return save(`${name} ${title}.${request.format}`, () => call('exportFile', { project: id, ...request }));
}

export function exportProject({ id, name }: Named): Promise<unknown> {
  return save(`${name}.mainstay`, () => call('exportProject', { project: id }));
}
