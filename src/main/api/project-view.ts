import type { Analysis } from '../../core/analysis/analysis';
import { Graph } from '../../core/analysis/graph';
import { hasDataChanged } from '../../core/analysis/history';
import type { AnalysisName } from '../../core/analysis/list';
import { ANALYSES, ANALYSIS_NAMES } from '../../core/analysis/list';
import type { Project } from '../projects/project';

/** A project as the screens see it. */
export interface ProjectView extends Omit<Project, 'results' | 'histories'> {
  /** `stale` is for a result whose data or settings have since changed. */
  results: Partial<Record<AnalysisName, { blob: string; stale: boolean }>>;
  /** What each result would be computed from now. */
  bases: Partial<Record<AnalysisName, string>>;
  /** The results that were made once, but by another version of their analysis, or that have been found damaged. */
  toRemake: AnalysisName[];
  histories: Partial<Record<AnalysisName, { blob: string; dataChanged: boolean }[]>>;
}

export function viewOf(project: Project): ProjectView {
  const graph = new Graph(project);
  const view: ProjectView = { ...project, results: {}, bases: {}, toRemake: [], histories: {} };
  for (const name of ANALYSIS_NAMES) {
    const analysis: Analysis = ANALYSES[name];
    if (analysis.transient) continue;
    const stored = graph.stored(analysis);
    view.bases[name] = graph.basis(analysis);
    if (stored) view.results[name] = { blob: stored.blob, stale: !graph.isCurrent(analysis) };
    else if (project.results[name] !== undefined) view.toRemake.push(name);
    if (analysis.history)
      view.histories[name] = project.histories[name]?.map((entry) => ({
        blob: entry.blob,
        dataChanged: hasDataChanged(entry, project),
      }));
  }
  return view;
}
