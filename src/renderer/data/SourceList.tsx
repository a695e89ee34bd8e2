import { ActionIcon, Button, Group, NativeSelect, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { datasetName } from '../../core/formats/datasets';
import { ENCODING_LABELS } from '../../core/formats/encodings';
import { KIND_TEXTS, KINDS, type Kind } from '../../core/import/kinds';
import type { TableCheck } from '../../core/intake/check';
import { counted } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import type { ProjectSource } from '../../main/api/types';
import { call } from '../api/client';
import { changeProject, useProject } from '../api/project';
import { Choice } from '../ui/Choice';
import { kindLabels, optionsOf } from '../ui/options';
import { Hint, Panel } from '../ui/Panel';
import { CrsPicker } from './CrsPicker';

function SourceRow({ source, table }: { source: ProjectSource; table?: TableCheck }) {
  const { id: project, sources, undo } = useProject();
  const first = sources.find(({ kind }) => kind === source.kind);
  const step = undo.find(({ added }) => added.includes(source.id));
  const hasReplaced = !!step?.removed.some((entry) => entry.source.kind === source.kind);
  const followsOthers = !KIND_TEXTS[source.kind].files && (first !== source || hasReplaced);
  const name = datasetName(source.files);
  const change = (changes: Partial<ProjectSource>, copy = false) =>
    changeProject(() => call('changeSource', { project, source: { ...source, ...changes }, copy }));
  const unused = source.layers.find(
    (layer) => !sources.some((other) => other.files[0].blob === source.files[0].blob && other.layer === layer),
  );
  return (
    <Group gap="xs" wrap="nowrap" role="group" aria-label={name}>
      <Text flex={1} fw={600} truncate title={name}>
        {name}
      </Text>
      {source.layers.length > 1 && (
        <NativeSelect
          aria-label={t`Sheet or layer`}
          maw={150}
          value={source.layer}
          data={source.layers}
          onChange={(event) => change({ layer: event.currentTarget.value })}
        />
      )}
      {unused && (
        <Button variant="default" flex="none" onClick={() => change({ layer: unused }, true)}>{t`Add another`}</Button>
      )}
      {(table?.geometry || source.crs) && (
        <CrsPicker value={source.crs} detected={table?.crs} onChange={(crs) => change({ crs })} />
      )}
      {followsOthers && (
        <Choice<'replaces' | 'adds' | ''>
          aria-label={t`What it does to the earlier files`}
          w={190}
          value={source.update ?? ''}
          labels={{
            '': t`Updates by its content`,
            replaces: t`Replaces the earlier files`,
            adds: t`Removes no earlier row`,
          }}
          onChange={(update) =>
            changeProject(() => call('setUpdate', { project, source: source.id, update: update || undefined }))
          }
        />
      )}
      <NativeSelect
        aria-label={t`Encoding`}
        w={172}
        value={source.encoding ?? ''}
        data={optionsOf({ '': t`Encoding: automatic`, ...ENCODING_LABELS })}
        onChange={(event) => change({ encoding: event.currentTarget.value || undefined })}
      />
      <NativeSelect
        aria-label={t`Use as`}
        value={source.kind}
        data={optionsOf(kindLabels(KINDS))}
        onChange={(event) => change({ kind: event.currentTarget.value as Kind })}
      />
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={t`Remove ${name}`}
        onClick={() => changeProject(() => call('removeSource', { project, source: source.id }))}
      >
        <IconTrash size={16} />
      </ActionIcon>
    </Group>
  );
}

export function SourceList({ kind, table }: { kind: Kind; table?: TableCheck }) {
  const { sources } = useProject();
  const place = table?.geometry ? (table.crs ?? t`no coordinate system`) : t`no shapes`;
  return (
    <Panel
      title={t`Files`}
      aside={
        table && (
          <Hint>
            {translate(counted(table.rowCount, 'row'))}, {translate(counted(table.columns.length, 'column'))}, {place}
          </Hint>
        )
      }
    >
      {sources
        .filter((source) => source.kind === kind)
        .map((source) => (
          <SourceRow key={source.id} source={source} table={table} />
        ))}
      {table?.geometry && !table.crs && (
        <Hint>{t`These coordinates are drawn on a plain plane. Choose their system to get true lengths, a scale and GIS exports that line up.`}</Hint>
      )}
      {table?.notes.map((note) => (
        <Hint key={translate(note)}>{translate(note)}</Hint>
      ))}
    </Panel>
  );
}
