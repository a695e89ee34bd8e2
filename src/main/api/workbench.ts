import { randomUUID } from 'node:crypto';
import type { Locale } from '../../core/wording/locale';
import { activateLocale, activeLocale } from '../../core/wording/locale';
import type { JobInput, JobName, JobOutput } from '../jobs/jobs';
import type { JobPool } from '../jobs/pool';
import { writePreferences } from '../projects/preferences';
import type { Change, ProjectStore } from '../projects/store';
import { EventHub, type RunningJob } from './events';
import type { ProjectView } from './project-view';
import { viewOf } from './project-view';

export class Cancelled extends Error {}

/** Ties the store, the workers and the event stream together. A job changes its project only when it has succeeded. */
export class Workbench {
  readonly events = new EventHub();
  private readonly running = new Map<RunningJob, AbortController>();

  constructor(
    readonly store: ProjectStore,
    private readonly pool: JobPool,
    private readonly home: string,
  ) {}

  async setLocale(locale: Locale): Promise<void> {
    await writePreferences(this.home, locale);

    activateLocale(locale);
    this.events.publish({ type: 'locale', locale });
  }

  get jobs(): RunningJob[] {
    return [...this.running.keys()];
  }

  async change(id: string, change: Change, spare?: string[]): Promise<ProjectView> {
    const project = await this.store.update(id, change, spare);
    this.events.publish({ type: 'changed', project: id });
    return viewOf(project);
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
      return await this.pool.run({ name, input, locale: activeLocale() }, controller.signal, (progress) =>
        this.events.publish({ type: 'progress', job: job.id, progress }),
      );
    } catch (error) {
      throw controller.signal.aborted ? new Cancelled() : error;
    } finally {
      this.running.delete(job);
      this.events.publish({ type: 'jobs', jobs: this.jobs });
    }
  }

  cancel(test: (job: RunningJob) => boolean): void {
    for (const [job, controller] of this.running) if (test(job)) controller.abort();
  }
}
