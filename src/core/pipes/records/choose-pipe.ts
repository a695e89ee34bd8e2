import { figure, type Message, msg, quoted } from '../../wording/message';
import type { IdIndex } from './id-index';
import { pipeLives } from './pipe-lives';
import type { Pipes } from './records';

/** The pipe that a break may be moved to, or else why there is none. */
export function choosePipe(
  id: string,
  { time, yearOnly }: { time: number; yearOnly: boolean },
  index: IdIndex,
  pipes: Pick<Pipes, 'installed' | 'retired'>,
): number | Message {
  const named = index.find(id);
  if (named.length === 0) return msg`No pipe in use has the id ${quoted([id])}`;
  const { existed, wasLaid } = pipeLives(pipes, Float64Array.of(time), [Number(yearOnly)]);
  const chosen = named.find((pipe) => existed(0, pipe));
  if (chosen !== undefined) return chosen;
  const [pipe] = named;
  return wasLaid(0, pipe)
    ? msg`Pipe ${quoted([id])} was retired on ${figure(pipes.retired[pipe], 'date')}, before the break of ${figure(time, 'date')}`
    : msg`Pipe ${quoted([id])} was laid on ${figure(pipes.installed[pipe], 'date')}, after the break of ${figure(time, 'date')}`;
}
