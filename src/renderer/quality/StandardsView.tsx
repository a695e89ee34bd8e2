import { ActionIcon, Button, Group, TextInput, UnstyledButton } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { withStandard } from '../../core/quality/settings';
import { allStandards, indicatorLabel } from '../../core/quality/site-standards';
import {
  addableIndicators,
  hasReversedRange,
  rangeCount,
  withBound,
  withGradeCount,
  withIndicator,
  withoutIndicator,
  withoutStandard,
} from '../../core/quality/standard-edits';
import { type Range, rangeAt, type Standard, titleOf } from '../../core/quality/standards';
import { catalogued, msg } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import { download } from '../api/files';
import { editGroup, editSettings, useProject } from '../api/project';
import { useResult } from '../api/results';
import { Choice } from '../ui/Choice';
import { NumberField } from '../ui/NumberField';
import { Hint, Panel } from '../ui/Panel';
import { StaticTable } from '../ui/StaticTable';

const MOST_GRADES = 6;
const END_LABELS = { min: msg`min`, max: msg`max` };

function Editor({ standard, onSaved }: { standard: Standard; onSaved(name: string): void }) {
  const {
    id,
    settings: { quality },
  } = useProject();
  const logged = useResult('quality').result?.days.indicators.map(({ key }) => key) ?? [];
  const own = quality.standards.some(({ name }) => name === standard.name);
  const [name, setName] = useState(own ? standard.name : t`My ${titleOf(standard)}`);
  const [indicators, setIndicators] = useState(standard.indicators);
  const limited = rangeCount(indicators);
  const levels = Array.from({ length: limited }, (_, level) => level);
  const bound = (key: string, level: number, end: keyof Range) => (
    <NumberField
      aria-label={t`${indicatorLabel(key)}, grade ${level + 1}, ${END_LABELS[end]}`}
      placeholder={translate(END_LABELS[end])}
      w={68}
      value={rangeAt(indicators[key], level)[end]}
      onChange={(value) => setIndicators(withBound(indicators, key, level, end, value))}
      onClear={() => setIndicators(withBound(indicators, key, level, end, undefined))}
    />
  );
  const unused = addableIndicators(indicators, logged);
  const edited = { name: name.trim(), indicators, source: own ? standard.source : undefined };
  const backwards = hasReversedRange(indicators);
  const save = async () => {
    const saved = await editSettings(id, (settings) => ({ quality: withStandard(settings.quality, edited) }));
    if (saved) onSaved(edited.name);
  };
  const remove = () => editGroup(id, 'quality', withoutStandard(quality, standard.name));
  return (
    <Panel
      title={titleOf(standard)}
      aside={
        <Choice
          aria-label={t`Grades`}
          value={String(limited + 1)}
          onChange={(count) => setIndicators(withGradeCount(indicators, Number(count)))}
          labels={Object.fromEntries(
            Array.from({ length: Math.max(MOST_GRADES - 1, limited) }, (_, at) => [at + 2, t`${at + 2} grades`]),
          )}
        />
      }
    >
      {standard.source && <Hint>{translate(catalogued(standard.source))}</Hint>}
      <StaticTable
        label={t`Limits`}
        headers={[t`Indicator`, ...levels.map((level) => t`Grade ${level + 1}`), t`Remove`]}
        rows={Object.keys(indicators).map((key) => [
          indicatorLabel(key),
          ...levels.map((level) => (
            <Group key={key + level} gap={4} py={3} justify="end" wrap="nowrap">
              {bound(key, level, 'min')}
              {bound(key, level, 'max')}
            </Group>
          )),
          <ActionIcon
            key="remove"
            variant="subtle"
            color="gray"
            aria-label={t`Remove ${indicatorLabel(key)}`}
            onClick={() => setIndicators(withoutIndicator(indicators, key))}
          >
            <IconTrash size={16} />
          </ActionIcon>,
        ])}
      />
      <Hint>
        {t`Both ends are included. A value outside every range is grade ${limited + 1}, and the worst indicator decides.`}{' '}
        {backwards && t`A minimum is above its maximum.`}
      </Hint>
      <Group gap="xs">
        <Choice
          aria-label={t`Add an indicator`}
          value=""
          labels={{ '': t`Add an indicator`, ...Object.fromEntries(unused.map((key) => [key, indicatorLabel(key)])) }}
          onChange={(key) => setIndicators(withIndicator(indicators, key))}
        />
        <TextInput
          aria-label={t`Name`}
          flex={1}
          maxLength={120}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        <Button
          disabled={backwards || !edited.name || Object.keys(indicators).length === 0}
          onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && save()}
        >{t`Save and use`}</Button>
        <Button
          variant="default"
          onClick={() => download(new Blob([JSON.stringify(edited, null, 2)]), `${edited.name}.json`)}
        >{t`Export`}</Button>
        {own && <Button variant="default" onClick={remove}>{t`Delete`}</Button>}
      </Group>
    </Panel>
  );
}

export function StandardsView() {
  const { quality } = useProject().settings;
  const all = allStandards(quality);
  const [name, setName] = useState(quality.standard);
  const shown = all.find((standard) => standard.name === name) ?? all[0];
  return (
    <div className="row fill">
      <div className="list scroll">
        <Panel title={t`Standards`}>
          <div>
            {all.map((standard) => (
              <UnstyledButton
                key={standard.name}
                className="choice"
                aria-pressed={standard === shown}
                onClick={() => setName(standard.name)}
              >
                {titleOf(standard)}
              </UnstyledButton>
            ))}
          </div>
          <Hint>{t`Edit one and save it under your own name, or drop a standard's .json file on the window.`}</Hint>
        </Panel>
      </div>
      <form className="fill scroll" onSubmit={(event) => event.preventDefault()}>
        <Editor key={JSON.stringify(shown)} standard={shown} onSaved={setName} />
      </form>
    </div>
  );
}
