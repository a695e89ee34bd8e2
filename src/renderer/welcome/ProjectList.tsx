import { ActionIcon, Anchor, Button, Group, Modal, Stack, Text, Title } from '@mantine/core';
import { IconCopy, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { momentText } from '../../core/wording/dates';
import { t, translate } from '../../core/wording/translate';
import { call } from '../api/client';
import { attempt } from '../api/notices';
import { addressOf } from '../shell/route';
import { Hint } from '../ui/Panel';

export function ProjectList() {
  const { data: projects = [], refetch } = useQuery({
    queryKey: ['projects'],
    queryFn: () => call('listProjects', {}),
    gcTime: 0,
  });
  const [doomed, setDoomed] = useState<{ id: string; name: string }>();
  const remove = async (project: string) => {
    setDoomed(undefined);
    await attempt(() => call('deleteProject', { project }));
    await refetch();
  };
  const duplicate = async (project: string, name: string) => {
    await attempt(() => call('duplicateProject', { project, name: t`Copy of ${name}`.slice(0, 120) }));
    await refetch();
  };
  if (projects.length === 0) return null;
  return (
    <Stack component="section" aria-label={t`Projects`} gap={6}>
      <Title order={2} fz="md">{t`Open a project`}</Title>
      {projects.map(({ id, name, saved, problem }) => (
        <Group key={id} wrap="nowrap" gap="xs">
          <Anchor href={addressOf({ project: id, screen: 'overview' })} size="md" flex={1} truncate>
            {name}
          </Anchor>
          <Hint>{(problem && translate(problem)) ?? (saved && momentText(saved))}</Hint>
          <ActionIcon
            variant="subtle"
            color="gray"
            disabled={!!problem}
            aria-label={t`Duplicate ${name}`}
            title={t`Duplicate`}
            onClick={() => duplicate(id, name)}
          >
            <IconCopy size={16} />
          </ActionIcon>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={t`Delete ${name}`}
            onClick={() => setDoomed({ id, name })}
          >
            <IconTrash size={16} />
          </ActionIcon>
        </Group>
      ))}
      <Modal
        opened={!!doomed}
        onClose={() => setDoomed(undefined)}
        title={t`Delete this project?`}
        lockScroll={false}
        closeButtonProps={{ 'aria-label': t`Close` }}
      >
        <Text>{t`“${doomed?.name ?? ''}” and its results will be deleted for good. The files that you imported from are not touched.`}</Text>
        <Group justify="end" mt="md">
          <Button variant="default" data-autofocus onClick={() => setDoomed(undefined)}>{t`Keep it`}</Button>
          <Button color="red" onClick={() => doomed && remove(doomed.id)}>{t`Delete`}</Button>
        </Group>
      </Modal>
    </Stack>
  );
}
