import type { Progress } from '../../core/runner';
import { translate } from '../../core/wording/translate';
import type { AppEvent, RunningJob } from '../../main/api/types';
import { go } from '../shell/route';
import { request } from './client';
import { showLocale } from './locale';
import { queries } from './queries';
import { createStore } from './store';

export interface JobProgress extends Omit<Progress, 'epoch'> {
  /** The epochs of the last few training runs, by run. */
  runs: Map<string, NonNullable<Progress['epoch']>[]>;
}

export const runningJobs = createStore<RunningJob[]>([]);
export const jobProgress = createStore<Record<string, JobProgress | undefined>>({});

const RUNS_SHOWN = 4;
const RETRY_MS = 2000;

function advance(before: JobProgress | undefined, { stage, fraction, epoch }: Progress): JobProgress {
  const sameStage = before !== undefined && translate(before.stage) === translate(stage);
  const runs = new Map(sameStage || !epoch ? before?.runs : []);
  if (epoch)
    runs.set(epoch.run, [...(runs.get(epoch.run) ?? []).filter((earlier) => earlier.epoch < epoch.epoch), epoch]);
  return {
    stage,
    fraction: fraction ?? (sameStage ? before.fraction : undefined),
    runs: new Map([...runs].slice(-RUNS_SHOWN)),
  };
}

function handle(event: AppEvent): void {
  if (event.type === 'jobs') {
    runningJobs.update(() => event.jobs);
    jobProgress.update((all) => Object.fromEntries(event.jobs.map(({ id }) => [id, all[id]])));
  } else if (event.type === 'progress')
    jobProgress.update((all) => ({ ...all, [event.job]: advance(all[event.job], event.progress) }));
  else if (event.type === 'changed') void queries.invalidateQueries({ queryKey: ['project', event.project] });
  else if (event.type === 'open') go({ project: event.project, screen: 'overview' });
  else if (event.type === 'locale') showLocale(event.locale);
  else if (event.type === 'menu') window.dispatchEvent(new Event(`menu:${event.command}`));
}

/** Follows the main process's events for as long as the page is open. */
export async function listen(): Promise<void> {
  try {
    const { body } = await request('events');
    let rest = '';
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) handle(JSON.parse(line));
    }
  } catch {
    runningJobs.update(() => []);
  }
  setTimeout(listen, RETRY_MS);
}
