import { InputError } from '../errors';
import type { Layer } from '../formats/format';
import { LINE, POINT, POLYGON } from '../geometry/geometry';
import { ASSET_NAMES } from '../renewal/consequence/roles';
import type { Table } from '../table/table';
import { squashed } from '../table/text';
import { msg, quoted } from '../wording/message';
import type { Kind } from './kinds';
import { guessKind } from './recognise';

const SHAPES: Partial<Record<Kind, number>> = {
  pipes: LINE,
  breaks: POINT,
  areas: POLYGON,
  valves: POINT,
  customers: POINT,
  roads: LINE,
};
const NAMES: Partial<Record<Kind, RegExp>> = {
  pipes: /pipe|main(?!.*(break|leak|burst))|^ong|duongong|conduite|管线|管道|管段/,
  breaks: /break|leak|burst|failure|repair|diembe|suco|fuite|爆管|漏/,
  areas: /dma|zone|分区/,
  ...ASSET_NAMES,
};

export function namedLayer(layers: Layer[], name: string, file: string): Layer {
  const layer =
    layers.find((other) => other.name === name) ?? layers.find((other) => squashed(other.name) === squashed(name));
  if (layer) return layer;
  throw new InputError(
    msg`${file} has no sheet or layer "${name}". It has ${quoted(
      layers.map((other) => other.name),
      30,
    )}.`,
  );
}

/** The layers that look like a kind. Those with a telling name are tried first, so that the others need not be loaded. */
export async function layersOfKind(
  layers: Layer[],
  kind: Kind,
  place: (layer: Layer) => Promise<Table>,
): Promise<Layer[]> {
  const possible = layers.filter(({ shapeKind }) => !shapeKind || !SHAPES[kind] || shapeKind === SHAPES[kind]);
  const named = possible.filter(({ name }) => NAMES[kind]?.test(squashed(name)));
  for (const group of [
    named,
    kind === 'areas' || kind in ASSET_NAMES ? [] : possible.filter((layer) => !named.includes(layer)),
  ]) {
    const found = [];
    for (const layer of group) if (guessKind(await place(layer)) === kind) found.push(layer);
    if (found.length > 0) return found;
  }
  return [];
}
