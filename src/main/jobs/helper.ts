// The entry point of a thread that takes its share of a job's tasks.
import { BroadcastChannel, parentPort } from 'node:worker_threads';
import { TASKS } from '../../core/analysis/tasks';
import { type Batch, workThrough } from './batch';
import { throttled } from './messages';

parentPort?.on('message', async (batch: Batch) => {
  const task = TASKS.find(({ name }) => name === batch.task);
  if (!task) throw new Error(`No task is called ${batch.task}.`);
  const channel = batch.channel ? new BroadcastChannel(batch.channel) : undefined;
  await workThrough(
    batch,
    task,
    throttled((progress) => channel?.postMessage(progress)),
    (finished) => parentPort?.postMessage(finished),
  );
  channel?.close();
});
