import { Alert, Button, CloseButton, Group, Text } from '@mantine/core';
import { datasetName } from '../../core/formats/datasets';
import { describeUpdate } from '../../core/import/updates/update';
import { listed } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import type { ProjectView } from '../../main/api/types';
import { call } from '../api/client';
import { changeProject, useProject } from '../api/project';
import { createStore } from '../api/store';

const dismissed = createStore('');

/** What the latest adding or removing of files did, in sentences. */
function sentencesOn(
  { added, removed, attachments, settings, updates }: ProjectView['undo'][number],
  project: ProjectView,
): string[] {
  const gained = [
    ...project.sources.filter(({ id }) => added.includes(id)).map(({ files }) => datasetName(files)),
    ...attachments.flatMap(({ name }) => project[name]?.name ?? []),
  ];
  const lost = [
    ...removed.map(({ source }) => datasetName(source.files)),
    ...attachments.flatMap(({ was }) => was?.name ?? []),
  ];
  const isExplained = updates.length > 0 && added.length > 0;
  return [
    ...updates.map((update) => translate(describeUpdate(update))),
    ...(gained.length > 0 && !isExplained ? [t`Added to the project: ${listed(gained)}.`] : []),
    ...(lost.length > 0 && !isExplained ? [t`Taken out of the project: ${listed(lost)}.`] : []),
    ...(settings.length > 0 ? [t`The file has changed this project's settings.`] : []),
  ];
}

export function LastChange() {
  const view = useProject();
  const {
    id: project,
    undo: [step],
  } = view;
  const isDismissed = dismissed.use() === step?.id;
  const sentences = step ? sentencesOn(step, view) : [];
  if (isDismissed || sentences.length === 0) return null;
  return (
    <Alert color="gray" radius={0} py={6} flex="none" role="region" aria-label={t`Last change to the files`}>
      <Group wrap="nowrap" gap="xs">
        <div className="fill">
          {sentences.map((sentence) => (
            <Text key={sentence}>{sentence}</Text>
          ))}
        </div>
        <Button
          key={step.id}
          size="compact-xs"
          flex="none"
          onClick={({ detail }) => detail < 2 && changeProject(() => call('undo', { project, step: step.id }))}
        >{t`Undo`}</Button>
        <CloseButton size="sm" aria-label={t`Dismiss`} onClick={() => dismissed.update(() => step.id)} />
      </Group>
    </Alert>
  );
}
