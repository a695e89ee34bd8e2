import { ActionIcon, Anchor, Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import type { Settings } from '../../core/analysis/list';
import type { Kind } from '../../core/import/kinds';
import type { DataCheck } from '../../core/intake/check';
import { LAB_MODEL_LABELS, MOST_LAYERS, MOST_LEVELS, MOST_NEURONS } from '../../core/lab/settings';
import { TRANSFERS, type Transfer } from '../../core/learn/network';
import { TRAINER_LABELS } from '../../core/learn/trainer-names';
import { t } from '../../core/wording/translate';
import { analyse, editGroup, useProject } from '../api/project';
import { useResult } from '../api/results';
import { Choice } from '../ui/Choice';
import { NumberField } from '../ui/NumberField';
import { kindLabels, labelsOf } from '../ui/options';

const TRANSFER_LABELS = labelsOf(TRANSFERS) as Record<Transfer, string>;

export function LabForm({ kinds, tables }: { kinds: Kind[]; tables: DataCheck['tables'] }) {
  const {
    id,
    settings: { lab },
  } = useProject();
  const { running } = useResult('lab');
  const table = kinds.find((kind) => kind === lab.table) ?? kinds[0];
  const columns =
    tables[table]?.columns.filter(
      ({ type, levels = [] }) =>
        type === 'number' || (type === 'text' && levels.length > 1 && levels.length <= MOST_LEVELS),
    ) ?? [];
  const names = columns.map(({ name }) => name);
  const target = names.includes(lab.target) ? lab.target : (names.at(-1) ?? '');
  const inputs = columns
    .filter(
      ({ name, measure, type }) => name !== target && (lab.inputs?.includes(name) ?? (measure || type === 'text')),
    )
    .map(({ name }) => name);
  const set = (change: Partial<Settings['lab']>) => editGroup(id, 'lab', change);
  const { layers, model } = lab;
  return (
    <Stack component="aside" aria-label={t`Settings of the run`} className="list scroll" w={290} p="sm" gap={8}>
      <Choice
        label={t`Table`}
        value={table}
        labels={kindLabels(kinds)}
        onChange={(kind) => set({ table: kind, inputs: undefined, classes: undefined })}
      />
      <Choice
        label={t`Target`}
        value={target}
        labels={labelsOf(names)}
        onChange={(name) => set({ target: name, classes: undefined })}
      />
      {columns.some(
        ({ name, type, levels }) =>
          name === target && type === 'number' && levels && levels.length > 2 && levels.length <= MOST_LEVELS,
      ) && (
        <Checkbox
          label={t`Its numbers are classes`}
          checked={!!lab.classes}
          onChange={(event) => set({ classes: event.currentTarget.checked })}
        />
      )}
      <Checkbox.Group label={t`Inputs`} size="xs" value={inputs} onChange={(chosen) => set({ inputs: chosen })}>
        <Stack gap={4} mt={4} mah={150} className="scroll">
          {names.map((name) => name !== target && <Checkbox key={name} value={name} label={name} />)}
        </Stack>
      </Checkbox.Group>
      <Choice label={t`Model`} value={model} labels={LAB_MODEL_LABELS} onChange={(name) => set({ model: name })} />
      {model === 'elm' && (
        <NumberField
          label={t`Hidden neurons`}
          min={1}
          max={MOST_NEURONS}
          whole
          value={layers[0]?.size ?? 50}
          onChange={(size) => set({ layers: [{ size, transfer: 'tansig' }] })}
        />
      )}
      {model === 'network' && (
        <>
          <Group justify="space-between">
            <Text size="xs" fw={600}>{t`Hidden layers`}</Text>
            {layers.length < MOST_LAYERS && (
              <Anchor
                component="button"
                size="xs"
                onClick={() => set({ layers: [...layers, { size: 4, transfer: 'tansig' }] })}
              >{t`Add a layer`}</Anchor>
            )}
          </Group>
          {layers.map((layer, at) => (
            <Group key={at} gap={6} wrap="nowrap">
              <NumberField
                aria-label={t`Neurons in layer ${at + 1}`}
                w={64}
                min={1}
                max={MOST_NEURONS}
                whole
                value={layer.size}
                onChange={(size) => set({ layers: layers.with(at, { ...layer, size }) })}
              />
              <Choice
                aria-label={t`Function of layer ${at + 1}`}
                flex={1}
                value={layer.transfer}
                labels={TRANSFER_LABELS}
                onChange={(transfer) => set({ layers: layers.with(at, { ...layer, transfer }) })}
              />
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={t`Remove layer ${at + 1}`}
                onClick={() => set({ layers: layers.toSpliced(at, 1) })}
              >
                <IconTrash size={16} />
              </ActionIcon>
            </Group>
          ))}
          <Choice<Transfer | ''>
            label={t`Output function`}
            value={lab.output ?? ''}
            labels={{ '': t`To suit the target`, ...TRANSFER_LABELS }}
            onChange={(output) => set({ output: output || undefined })}
          />
        </>
      )}
      {model !== 'elm' && (
        <Choice
          label={t`Trainer`}
          value={lab.trainer}
          labels={TRAINER_LABELS}
          onChange={(trainer) => set({ trainer })}
        />
      )}
      <Button
        size="sm"
        flex="none"
        loading={running}
        disabled={!target}
        onClick={async () => (await set({ table, target, inputs })) && analyse(id, 'lab')}
      >{t`Train`}</Button>
    </Stack>
  );
}
