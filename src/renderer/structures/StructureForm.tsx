import { Alert, Button, Checkbox, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useMemo, useState } from 'react';
import {
  type Beam,
  type Frame,
  PIPE_BRIDGE,
  PIPE_MATERIALS,
  STRUCTURE_FIELDS,
  type Structure,
  SUPPORT_LABELS,
  sectionOf,
  structureSchema,
  THREE_STOREYS,
} from '../../core/structures/structure';
import type { Text } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import { validate } from '../../core/wording/validation';
import { download } from '../api/files';
import { editSettings, useProject } from '../api/project';
import { Choice } from '../ui/Choice';
import { NumberField, NumberList } from '../ui/NumberField';
import { Hint, Panel } from '../ui/Panel';
import { ModeShapes, Sketch } from './Sketch';

const MATERIAL_LABELS = Object.fromEntries(
  Object.entries(PIPE_MATERIALS).map(([name, { label }]) => [name, label]),
) as Record<keyof typeof PIPE_MATERIALS, Text>;

interface Fields<Described> {
  value: Described;
  set(change: Partial<Described>): void;
}

function BeamFields({ value, set }: Fields<Beam>) {
  const { pipe, section } = value;
  return (
    <>
      <Choice
        label={t`Supports`}
        value={value.support}
        labels={SUPPORT_LABELS}
        onChange={(support) => set({ support })}
      />
      <NumberList
        placeholder={t`Apart by spaces`}
        label={t`Spans, m`}
        value={value.spans_m}
        onChange={(spans_m) => set({ spans_m })}
      />
      <NumberField
        label={t`Elements in each span`}
        whole
        value={value.elements_per_span}
        onChange={(elements_per_span) => set({ elements_per_span })}
      />
      <Choice
        label={t`Cross-section`}
        value={pipe ? 'pipe' : 'other'}
        labels={{ pipe: t`A pipe`, other: t`Any other` }}
        onChange={(kind) =>
          set(
            kind === 'pipe'
              ? { pipe: PIPE_BRIDGE.pipe, section: undefined }
              : { pipe: undefined, section: sectionOf(value) },
          )
        }
      />
      {pipe && (
        <>
          <NumberField
            label={t`Outer diameter, mm`}
            value={pipe.outer_diameter_mm}
            onChange={(outer_diameter_mm) => set({ pipe: { ...pipe, outer_diameter_mm } })}
          />
          <NumberField
            label={t`Wall, mm`}
            value={pipe.wall_mm}
            onChange={(wall_mm) => set({ pipe: { ...pipe, wall_mm } })}
          />
          <Choice
            label={t`Material`}
            value={pipe.material}
            labels={MATERIAL_LABELS}
            onChange={(material) => set({ pipe: { ...pipe, material } })}
          />
          <Checkbox
            mt={30}
            label={t`Full of water`}
            checked={pipe.full}
            onChange={(event) => set({ pipe: { ...pipe, full: event.currentTarget.checked } })}
          />
        </>
      )}
      {section && (
        <>
          <NumberField
            label="EI, N m²"
            decimals={2}
            value={section.ei_n_m2}
            onChange={(ei_n_m2) => set({ section: { ...section, ei_n_m2 } })}
          />
          <NumberField
            label={t`Mass, kg/m`}
            decimals={3}
            value={section.mass_kg_per_m}
            onChange={(mass_kg_per_m) => set({ section: { ...section, mass_kg_per_m } })}
          />
        </>
      )}
    </>
  );
}

function FrameFields({ value, set }: Fields<Frame>) {
  return (
    <>
      <Choice
        label={t`Base`}
        value={value.base}
        labels={{ fixed: t`Fixed`, free: t`Free to slide` }}
        onChange={(base) => set({ base })}
      />
      <NumberList
        placeholder={t`Apart by spaces`}
        label={t`Masses from the bottom, kg`}
        value={value.masses_kg}
        onChange={(masses_kg) => set({ masses_kg })}
      />
      <NumberList
        placeholder={t`Apart by spaces`}
        label={t`Storey stiffnesses, N/m`}
        value={value.stiffness_n_per_m}
        onChange={(stiffness_n_per_m) => set({ stiffness_n_per_m })}
      />
    </>
  );
}

export function StructureForm() {
  const { id, settings } = useProject();
  const bridge = { ...PIPE_BRIDGE, name: t`Pipe bridge` };
  const [draft, setDraft] = useState<Structure>(settings.structure ?? bridge);
  const { value: valid, problem } = useMemo(() => validate(structureSchema, draft, STRUCTURE_FIELDS), [draft]);
  const set = (change: object) => setDraft((before) => ({ ...before, ...change }));
  const percentField = (label: string, key: 'noise' | 'model_error') => (
    <NumberField
      label={label}
      decimals={2}
      value={100 * draft[key]}
      onChange={(value) => set({ [key]: value / 100 })}
    />
  );
  return (
    <form className="fill scroll" onSubmit={(event) => event.preventDefault()}>
      <div className="cards" style={{ alignItems: 'start' }}>
        <Panel title={t`Describe the structure`} span={2}>
          <SimpleGrid cols={2} spacing="xs">
            <TextInput
              label={t`Name`}
              maxLength={120}
              value={draft.name ?? ''}
              onChange={(event) => set({ name: event.currentTarget.value })}
            />
            <Choice
              label={t`Kind`}
              value={draft.kind}
              labels={{ beam: t`Beam`, 'shear-frame': t`Shear frame` }}
              onChange={(kind) => setDraft(kind === 'beam' ? bridge : THREE_STOREYS)}
            />
            {draft.kind === 'beam' ? <BeamFields value={draft} set={set} /> : <FrameFields value={draft} set={set} />}
            {percentField(t`Measurement noise, %`, 'noise')}
            {percentField(t`Model error, %`, 'model_error')}
          </SimpleGrid>
          {problem && (
            <Alert color="red" p="xs">
              {translate(problem)}
            </Alert>
          )}
          <Group gap="xs">
            <Button
              disabled={!valid || JSON.stringify(valid) === JSON.stringify(settings.structure)}
              onClick={({ currentTarget }) =>
                currentTarget.form?.reportValidity() && editSettings(id, () => ({ structure: valid }))
              }
            >{t`Save the structure`}</Button>
            <Button
              variant="default"
              disabled={!valid}
              onClick={() => download(new Blob([JSON.stringify(valid, null, 2)]), `${draft.name || 'structure'}.json`)}
            >{t`Export`}</Button>
          </Group>
          <Hint>{t`Or drop its .json file on the window. With no model of it at all, use the History tab.`}</Hint>
        </Panel>
        {valid && (
          <Panel title={t`As described`} span={4}>
            <Sketch structure={valid} />
            <ModeShapes structure={valid} height={300} />
          </Panel>
        )}
      </div>
    </form>
  );
}
