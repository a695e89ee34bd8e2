import { InputError } from '../errors';
import type { Layer } from '../formats/format';
import type { Kind } from '../import/kinds';
import { ASSET_NAMES } from '../renewal/consequence/roles';
import type { Table } from '../table/table';
import { squashed } from '../table/text';
import { msg, quoted } from '../wording/message';
import { KIND_READERS } from './kind-readers';
import { guessKind } from './recognise';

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
  const { shape, layerName } = KIND_READERS[kind];
  const possible = layers.filter(({ shapeKind }) => !shapeKind || !shape || shapeKind === shape);
  const named = possible.filter(({ name }) => layerName?.(name));
  // Nothing but its name tells an overlay from the pipes and breaks.
  const needsName = kind === 'areas' || kind in ASSET_NAMES;
  const others = needsName ? [] : possible.filter((layer) => !named.includes(layer));
  for (const group of [named, others]) {
    const found = [];
    for (const layer of group) if (guessKind(await place(layer)) === kind) found.push(layer);
    if (found.length > 0) return found;
  }
  return [];
}
