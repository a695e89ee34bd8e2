import { splitHeader } from '../table/units';
import { dateText } from '../wording/dates';
import { counted } from '../wording/message';
import { short } from '../wording/numbers';
import { t } from '../wording/translate';
import type { Study } from './study';

/** The name's words and numbers, without leading zeros. Each has a space on both sides, so only whole ones match. */
function wordsOf(name: string): string {
  const { words } = splitHeader(name.replace(/(\p{L})(\d)/gu, '$1 $2'));
  const unpadded = words.map((word) => word.replace(/^0+(?=\d)/, ''));
  return ` ${unpadded.join(' ')} `;
}

/** The DMA whose name is within the series' own, whatever the leading zeros: "DMA 01" in "dma1 inflow (L/s)". */
export function dmaOf(series: string, dmas: readonly string[]): string | undefined {
  return dmas.filter((dma) => wordsOf(series).includes(wordsOf(dma))).sort((a, b) => b.length - a.length)[0];
}

/** The series whose night flow is still above its band. */
export function possibleBursts({ series }: Study): { series: number; name: string; text: string }[] {
  return series.flatMap(({ name, nights }, at) => {
    const rise = nights?.rises.find(({ ongoing }) => ongoing);
    if (!rise) return [];
    const text = t`Night flow has been ${short(rise.extra)} above normal for ${counted(rise.nights, 'night')}, since ${dateText(rise.from)}.`;
    return { series: at, name, text };
  });
}
