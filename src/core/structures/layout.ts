import type { Beam } from './structure';

export interface BeamSupport {
  /** Which of the `elementEnds` it is at. */
  end: number;
  kind: 'pin' | 'clamp';
}

/** Metres from the left to each end of an element. There is one more than there are elements. */
export function elementEnds({ spans_m, elements_per_span }: Beam): number[] {
  const ends = [0];
  for (const span of spans_m)
    for (let at = 0; at < elements_per_span; at++) ends.push(ends[ends.length - 1] + span / elements_per_span);
  return ends;
}

/** From the left. Between spans the beam rests on pins, and a cantilever's far end has no support. */
export function supportsOf({ support, spans_m, elements_per_span }: Beam): BeamSupport[] {
  const outer = support === 'simply-supported' ? 'pin' : 'clamp';
  const supports = spans_m.map(
    (_, span): BeamSupport => ({ end: span * elements_per_span, kind: span === 0 ? outer : 'pin' }),
  );
  if (support !== 'cantilever') supports.push({ end: spans_m.length * elements_per_span, kind: outer });
  return supports;
}
