import { randomUUID } from 'node:crypto';
import { InputError } from '../../core/errors';
import type { Kind } from '../../core/intake/kinds';
import { withStandard } from '../../core/quality/settings';
import type { Locale } from '../../core/wording/locale';
import { activateLocale } from '../../core/wording/locale';
import { msg } from '../../core/wording/message';
import type { JobInput, JobName, JobOutput } from '../jobs/jobs';
import { checkMemory } from '../jobs/memory';
import type { JobPool } from '../jobs/pool';
import type { Stored } from '../jobs/project-data';
import { ANALYSES, ANALYSIS_NAMES, type AnalysisName, basisOf } from '../projects/analyses';
import { writePreferences } from '../projects/preferences';
import { blobsOf, type Project, type StoredFile } from '../projects/project';
import type { ProjectStore } from '../projects/store';
import { EventHub, type RunningJob } from './events';

export interface ProjectView extends Omit<Project, 'results'> {
  results: Partial<Record<AnalysisName, { blob: string; stale: boolean }>>;
}

export class Cancelled extends InputError {}

/** Ties the store, the workers and the event stream together. A job changes its project only when it has succeeded. */
export class Workbench {
  readonly events = new EventHub();
  private readonly running = new Map<RunningJob, AbortController>();

  constructor(
    readonly store: ProjectStore,
    private readonly pool: JobPool,
    private readonly home: string,
    public locale: Locale,
  ) {}

  async setLocale(locale: Locale): Promise<void> {
    await writePreferences(this.home, locale);
    this.locale = locale;
    activateLocale(locale);
    this.events.publish({ type: 'locale', locale });
  }

  viewOf(project: Project): ProjectView {
    const results = ANALYSIS_NAMES.flatMap((name) => {
      const result = project.results[name];

      return result ? [[name, { blob: result.blob, stale: result.basis !== basisOf(project, name) }]] : [];
    });
    return { ...project, results: Object.fromEntries(results) };
  }

  get jobs(): RunningJob[] {
    return [...this.running.keys()];
  }

  async stored(id: string): Promise<Stored> {
    return { project: await this.store.get(id), blobs: this.store.blobFolder(id) };
  }

  async change(
    id: string,
    change: (project: Project) => Project | Promise<Project>,
    spare?: string[],
  ): Promise<ProjectView> {
    const project = await this.store.update(id, change, spare);
    this.events.publish({ type: 'changed', project: id });
    return this.viewOf(project);
  }

  async job<Name extends JobName>(
    about: Omit<RunningJob, 'id'>,
    name: Name,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>> {
    const job = { ...about, id: randomUUID() };
    const controller = new AbortController();
    this.running.set(job, controller);
    this.events.publish({ type: 'jobs', jobs: this.jobs });
    try {
      return await this.pool.run({ name, input, locale: this.locale }, controller.signal, (progress) =>
        this.events.publish({ type: 'progress', job: job.id, progress }),
      );
    } catch (error) {
      throw controller.signal.aborted ? new Cancelled(msg`The job was cancelled. Nothing was changed.`) : error;
    } finally {
      this.running.delete(job);
      this.events.publish({ type: 'jobs', jobs: this.jobs });
    }
  }

  cancel(test: (job: RunningJob) => boolean): void {
    for (const [job, controller] of this.running) if (test(job)) controller.abort();
  }

  async analyse(id: string, name: AnalysisName): Promise<ProjectView> {
    const stored = await this.stored(id);
    const kinds: readonly Kind[] = ANALYSES[name].kinds;
    checkMemory(stored.project.sources.flatMap(({ kind, files }) => (kinds.includes(kind) ? files : [])));

    const bytes = await this.job({ project: id, name, title: ANALYSES[name].title }, 'analyse', { stored, name });
    const basis = basisOf(stored.project, name);
    return this.change(id, async (project) => {
      // A slow run from older settings must not displace one that is current.
      const current = basisOf(project, name);
      if (basis !== current && project.results[name]?.basis === current) return project;
      return {
        ...project,
        results: { ...project.results, [name]: { blob: await this.store.putBlob(id, bytes), basis } },
      };
    });
  }

  /** Fills a new, empty project from a .mainstay file, or else removes it. */
  async openProjectFile(id: string, file: StoredFile): Promise<ProjectView> {
    const stored = await this.stored(id);
    if (blobsOf(stored.project).size > 0) throw new InputError(msg`A project file opens only as a new project.`);
    try {
      const project = await this.job(
        { project: id, name: 'open', title: msg`Opening the project` },
        'openProjectFile',
        {
          stored,
          file,
        },
      );
      return await this.change(id, () => ({ ...project, id }), [file.blob]);
    } catch (error) {
      await this.store.remove(id);
      throw error;
    }
  }

  async importFiles(id: string, files: StoredFile[], kind?: Kind): Promise<ProjectView> {
    const spare = files.map(({ blob }) => blob);
    try {
      checkMemory(files);
      const { added, replaced, standards, settings, ...single } = await this.job(
        { project: id, name: 'import', title: msg`Importing` },
        'importFiles',
        { stored: await this.stored(id), files, kind },
      );
      return await this.change(
        id,
        (project) => ({
          ...project,
          ...single,
          settings: {
            ...project.settings,
            ...settings,
            quality: standards.reduce(withStandard, project.settings.quality),
          },
          sources: [...project.sources.filter((source) => !replaced.includes(source.id)), ...added],
        }),
        spare,
      );
    } catch (error) {
      await this.store.update(id, (project) => project, spare);
      throw error;
    }
  }
}
