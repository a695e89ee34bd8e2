// The entry point of a thread that leads one job at a time.
import { BroadcastChannel, parentPort } from 'node:worker_threads';
import { activateLocale } from '../../core/wording/locale';
import { JOBS, type JobRequest } from './jobs';
import { outcomeOf, throttled } from './messages';
import { Team } from './team';

const team = new Team();

parentPort?.on('message', async ({ name, input, locale, channel }: JobRequest) => {
  activateLocale(locale);
  const progress = new BroadcastChannel(channel);
  const runner = team.runner(
    throttled((update) => progress.postMessage(update)),
    channel,
  );
  const outcome = await outcomeOf<unknown>(() => JOBS[name](input as never, runner));
  progress.close();
  parentPort?.postMessage(outcome);
});
