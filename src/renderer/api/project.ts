import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { Kind } from '../../core/intake/kinds';
import type { AnalysisName, ExportRequest, ProjectView, Results } from '../../main/api/types';
import { call, request, unpacked } from './client';
import { runningJobs } from './events';
import { download } from './files';
import { attempt } from './notices';
import { queries } from './queries';

export type Settings = ProjectView['settings'];
export type Mapping = NonNullable<ProjectView['mappings'][Kind]>;

export const ProjectContext = createContext<ProjectView | null>(null);

export function useProject(): ProjectView {
  return use(ProjectContext) as ProjectView;
}

/** Shows the project that a call gave back. Gives false if the call failed. */
export async function changeProject(
  work: () => Promise<ProjectView>,
  options?: { keepNotice: boolean },
): Promise<boolean> {
  const project = await attempt(work, options);
  if (project)
    queries.setQueryData<ProjectView>(['project', project.id], (shown) =>
      shown && shown.saved > project.saved ? shown : project,
    );
  else void queries.invalidateQueries({ queryKey: ['project'] });
  return project !== undefined;
}

// Edits wait their turn and then read the latest project, so that two quick ones cannot undo each other.
let edits: Promise<unknown> = Promise.resolve();

function edit(project: string, send: (latest: ProjectView) => Promise<ProjectView>): Promise<boolean> {
  const done = edits.then(() => changeProject(() => send(queries.getQueryData(['project', project]) as ProjectView)));
  edits = done;
  return done;
}

export function editMapping(
  project: string,
  kind: Kind,
  change: (mapping: Mapping) => Partial<Mapping>,
): Promise<boolean> {
  return edit(project, ({ mappings: { [kind]: mapping = {} } }) =>
    call('setMapping', { project, kind, before: mapping, mapping: { ...mapping, ...change(mapping) } }),
  );
}

export function editSettings(project: string, change: (settings: Settings) => Partial<Settings>): Promise<boolean> {
  return edit(project, ({ settings }) =>
    call('setSettings', { project, before: settings, settings: { ...settings, ...change(settings) } }),
  );
}

export async function analyse(
  project: string,
  name: AnalysisName,
  options?: { keepNotice: boolean },
): Promise<boolean> {
  await edits;
  return changeProject(() => call('analyse', { project, name }), options);
}

export function exportFile(
  { id, name }: Pick<ProjectView, 'id' | 'name'>,
  what: ExportRequest,
  title = '',
): Promise<unknown> {
  return attempt(async () => {
    await edits;
    download(
      await call('exportFile', { project: id, request: what }),
      `${[name, title].join(' ').trim()}.${what.format}`,
    );
  });
}

export interface ResultState<Name extends AnalysisName> {
  result?: Results[Name];
  /** Whether it was made from data or settings that have since changed. */
  stale: boolean;
  running: boolean;
  loading: boolean;
}

export function useResult<Name extends AnalysisName>(name: Name): ResultState<Name> {
  const { id, results } = useProject();
  const stored = results[name];
  const { data, isPlaceholderData, isLoading } = useQuery({
    queryKey: ['result', id, stored?.blob],
    queryFn: async () => unpacked<Results[Name]>(await request(`blobs/${id}/${stored?.blob}`)),
    enabled: !!stored,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 10_000,
    structuralSharing: false,
  });
  const running = runningJobs.use().some((job) => job.project === id && job.name === name);
  return {
    result: stored && data,
    stale: !!stored?.stale,
    running: running || (!!stored && isPlaceholderData),
    loading: isLoading,
  };
}

export function hasSources({ sources }: ProjectView, ...kinds: Kind[]): boolean {
  return kinds.every((kind) => sources.some((source) => source.kind === kind));
}

/** Changes some of one group of settings. */
export function editGroup<Group extends keyof Settings>(
  project: string,
  group: Group,
  change: Partial<Settings[Group]>,
): Promise<boolean> {
  return editSettings(project, (settings) => ({ [group]: { ...(settings[group] as object), ...change } }));
}
