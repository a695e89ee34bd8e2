import type { Kind } from '../../core/import/kinds';
import { KIND_TEXTS } from '../../core/import/kinds';
import type { Text } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';

export function optionsOf(labels: Record<string, Text>): { value: string; label: string }[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label: translate(label) }));
}

/** For choices whose values are their own labels. */
export function labelsOf(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

export function kindLabels(kinds: Kind[]): Record<Kind, Text> {
  return Object.fromEntries(kinds.map((kind): [Kind, Text] => [kind, KIND_TEXTS[kind].label])) as Record<Kind, Text>;
}
