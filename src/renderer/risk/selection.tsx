import { createContext, type ReactNode, use, useCallback, useMemo, useState } from 'react';
import { placesOf } from '../../core/numeric/arrays';
import type { Forecast } from '../../core/pipes/forecast';
import { type PipeClass, selectPipes } from '../../core/pipes/ranking/roll-up';
import { useResult } from '../api/results';

/** What the user is looking at, shared by the Overview and Pipe risk. Names and ids outlast a new forecast. */
interface Choice {
  dma?: string;
  only: PipeClass;
  showBreaks: boolean;
}

/** Positions in one forecast, which mean nothing in the next. */
interface Picked {
  forecast?: Forecast;
  pipe?: number;
  /** Every pipe under the last click, or on the chosen street. */
  group?: ArrayLike<number>;
  street?: number;
  /** Shapes to bring into view. */
  focus?: ArrayLike<number>;
}

export interface Selection extends Choice, Picked {
  dmaCode?: number;
  /** The pipes that pass the filters, worst first, and each pipe's place among them or -1. */
  shown: Int32Array;
  places: Int32Array;
  choose(change: Partial<Choice>): void;
  pick(change: Picked): void;
}

const Context = createContext<Selection | null>(null);

export function useSelection(): Selection {
  return use(Context) as Selection;
}

export function SelectionProvider({ children }: { children: ReactNode }) {
  const forecast = useResult('risk').result?.forecast;
  const [choice, setChoice] = useState<Choice>({ only: 'all', showBreaks: false });
  const [picked, setPicked] = useState<Picked>({});
  const found = choice.dma === undefined ? -1 : (forecast?.pipes.dma.labels.indexOf(choice.dma) ?? -1);
  const dmaCode = found < 0 ? undefined : found;
  const filtered = useMemo(() => {
    if (!forecast) return { shown: new Int32Array(), places: new Int32Array() };
    const passes = placesOf(selectPipes(forecast, choice.only, dmaCode), forecast.rank.length);
    const shown = placesOf(
      forecast.rank.map((rank) => rank - 1),
      forecast.rank.length,
    ).filter((pipe) => passes[pipe] >= 0);
    return { shown, places: placesOf(shown, forecast.rank.length) };
  }, [forecast, choice.only, dmaCode]);
  const choose = useCallback((change: Partial<Choice>) => {
    setChoice((before) => ({ ...before, ...change }));
    if (!('showBreaks' in change)) setPicked({});
  }, []);
  const pick = useCallback((change: Picked) => setPicked({ ...change, forecast }), [forecast]);
  return (
    <Context value={{ ...choice, ...(picked.forecast === forecast && picked), ...filtered, dmaCode, choose, pick }}>
      {children}
    </Context>
  );
}
