// Which of the register's pipes a forecast ranks, and why the others are left out.
import { extent, indicesWhere } from '../../numeric/arrays';
import { counted, figure, type Message, msg } from '../../wording/message';
import type { Pipes } from './records';

/** What became of the pipes that were read. `read` is the sum of the other three. */
export interface PipeAccount {
  read: number;
  ranked: number;
  laidLater: number;
  retired: number;
}

/**
 * A register is often newer than the last break. This brings its later changes back to `asOf`, so that the pipes in
 * service then are those in service when its newest pipe was laid. With no later pipe, it gives `pipes` itself.
 */
export function backdated(pipes: Pipes, asOf: number): Pipes {
  const laidLater = pipes.installed.filter((time) => time >= asOf);
  if (laidLater.length === 0) return pipes;
  const [, newest] = extent(laidLater);
  return {
    ...pipes,
    installed: pipes.installed.map((time) => Math.min(time, asOf - 1)),
    retired: pipes.retired.map((time) => (time <= newest ? Math.min(time, asOf) : time)),
  };
}

export function pipeAccountAt({ ids, installed, retired }: Pipes, asOf: number): PipeAccount {
  const isLater = (pipe: number) => installed[pipe] >= asOf;
  const laidLater = indicesWhere(ids.length, isLater).length;
  const gone = indicesWhere(ids.length, (pipe) => !isLater(pipe) && retired[pipe] <= asOf).length;
  return { read: ids.length, ranked: ids.length - laidLater - gone, laidLater, retired: gone };
}

export function pipeAccountText({ read, ranked, laidLater, retired }: PipeAccount): Message {
  const pipes = counted(read, 'pipe');
  if (laidLater > 0)
    return msg`${pipes} read: ${figure(ranked)} ranked, ${figure(laidLater)} left out as laid later, and ${figure(retired)} as already retired.`;
  if (retired > 0)
    return msg`${pipes} read: ${figure(ranked)} ranked, and ${figure(retired)} left out as already retired.`;
  return msg`${pipes} read, and all ranked.`;
}
