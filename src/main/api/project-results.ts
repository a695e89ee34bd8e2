import type { Analysis } from '../../core/analysis/analysis';
import { bringUpToDate, Graph } from '../../core/analysis/graph';
import { recordsOf } from '../../core/analysis/history';
import type { AnalysisName } from '../../core/analysis/list';
import { ANALYSES } from '../../core/analysis/list';
import { verifiedOutcome } from '../../core/analysis/outcome';
import type { ResultEntry } from '../../core/analysis/workspace';
import { InputError } from '../../core/errors';
import { msg } from '../../core/wording/message';
import { checkMemory } from '../jobs/memory';
import type { StoredProject } from '../projects/blob-folder';
import { blobsIn, workspaceOf } from '../projects/blob-folder';
import type { Project } from '../projects/project';
import { withResult } from '../projects/project';
import type { Workbench } from './workbench';

/** Makes, stores and serves the projects' results. The engine's graph says what must run, and workers run it. */
export class ProjectResults {
  /** The runs under way, by project and basis. */
  private readonly running = new Map<string, Promise<void>>();

  constructor(private readonly bench: Workbench) {}

  /** Each result on the way is stored, and so shown, as soon as it is made. */
  bringUpToDate(id: string, name: AnalysisName): Promise<void> {
    return bringUpToDate(ANALYSES[name], {
      contents: () => this.bench.store.get(id),
      compute: (analysis) => this.compute(id, analysis),
    });
  }

  /**
   * Lends the project with the result up to date. If the project changes on the way it starts again, so that what is
   * exported is what the screens then show.
   */
  async lendUpToDate<Value>(
    id: string,
    name: AnalysisName,
    work: (stored: StoredProject) => Promise<Value>,
  ): Promise<Value> {
    const basisIn = (project: Project) => new Graph(project).basis(ANALYSES[name]);
    const before = basisIn(await this.bench.store.get(id));
    await this.bringUpToDate(id, name);
    return this.bench.store.lend(id, (stored) =>
      basisIn(stored.project) === before ? work(stored) : this.lendUpToDate(id, name, work),
    );
  }

  /** The stored outcome's CBOR. One that is damaged is forgotten, so that it will be made again. */
  async read(id: string, name: AnalysisName): Promise<Uint8Array> {
    const analysis: Analysis = ANALYSES[name];
    const { entry, verified } = await this.bench.store.lend(id, async ({ project, folder }) => {
      const stored = new Graph(project).stored(analysis);
      const bytes = stored && (await blobsIn(folder).read(stored.blob));
      return { entry: stored, verified: stored && bytes && verifiedOutcome(analysis, stored, bytes) };
    });
    if (verified) return verified;
    if (entry) await this.forget(id, name, entry);
    throw new InputError(msg`That result is no longer there, and will be made again.`);
  }

  /** One record of an analysis's history. */
  record(id: string, name: AnalysisName, blob: string): Promise<unknown> {
    const analysis: Analysis = ANALYSES[name];
    return this.bench.store.lend(id, (stored) => {
      const record = analysis.history && recordsOf(workspaceOf(stored), analysis).find((other) => other.blob === blob);
      if (!record) throw new InputError(msg`That run is no longer kept.`);
      return record.read();
    });
  }

  private forget(id: string, name: AnalysisName, { blob }: ResultEntry): Promise<unknown> {
    return this.bench.change(id, (project) =>
      project.results[name]?.blob === blob ? { ...project, results: { ...project.results, [name]: null } } : project,
    );
  }

  /** A request for what is already being computed joins that run. */
  private compute(id: string, analysis: Analysis): Promise<void> {
    return this.bench.store.lend(id, async (stored) => {
      const graph = new Graph(stored.project);
      if (graph.isCurrent(analysis)) return;
      checkMemory(graph.filesRead([analysis]));
      const key = `${id} ${graph.basis(analysis)}`;
      const run = this.running.get(key) ?? this.runAndStore(stored, analysis).finally(() => this.running.delete(key));
      this.running.set(key, run);
      await run;
    });
  }

  private async runAndStore(stored: StoredProject, analysis: Analysis): Promise<void> {
    const { id } = stored.project;
    const name = analysis.name as AnalysisName;
    const about = { project: id, name, title: analysis.title };
    const { bytes, basis, record } = await this.bench.job(about, 'analyse', { stored, name });
    await this.bench.change(id, async (project, writeBlob) => {
      const entry = { blob: await writeBlob(bytes), version: analysis.version, basis };
      if (record) await writeBlob(record.bytes);
      return withResult(project, analysis, entry, record?.entry);
    });
  }
}
