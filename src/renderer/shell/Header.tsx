import {
  ActionIcon,
  Badge,
  Button,
  TextInput,
  Title,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconDeviceFloppy, IconFolders, IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import icon from '../../../resources/icon.svg';
import { activeLocale, LANGUAGE_LABELS } from '../../core/wording/locale';
import { t } from '../../core/wording/translate';
import type { ProjectView } from '../../main/api/types';
import { call } from '../api/client';
import { exportProject } from '../api/exports';
import { attempt } from '../api/notices';
import { changeProject } from '../api/project';
import { Advanced } from '../ui/Advanced';
import { Choice } from '../ui/Choice';
import { go } from './route';

export function Header({ project }: { project?: ProjectView }) {
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === 'dark';
  const saveFile = () => project && exportProject(project);
  useWindowEvent('menu:save-file', saveFile);
  const rename = (input: HTMLInputElement) => {
    const name = input.value.trim();
    if (!project || name === project.name) return;
    if (name) void changeProject(() => call('renameProject', { project: project.id, name }));
    else input.value = project.name;
  };
  return (
    <header className="bar">
      <img src={icon} alt="" width={24} height={24} />
      <Title order={1} fz="md">
        Mainstay
      </Title>
      {project && (
        <TextInput
          key={project.name}
          aria-label={t`Project name`}
          variant="filled"
          w={240}
          ml={6}
          maxLength={120}
          defaultValue={project.name}
          onBlur={(event) => rename(event.currentTarget)}
          onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        />
      )}
      {project?.synthetic && (
        <Badge variant="default" tt="none" fw={500}>{t`Synthetic data: its accuracy means nothing`}</Badge>
      )}
      <div className="fill" />
      {project && (
        <Button
          variant="default"
          leftSection={<IconDeviceFloppy size={15} />}
          onClick={saveFile}
        >{t`Save as a file`}</Button>
      )}
      {project && (
        <Button variant="default" leftSection={<IconFolders size={15} />} onClick={() => go({})}>{t`Projects`}</Button>
      )}
      <Advanced label={LANGUAGE_LABELS[activeLocale().language]} width={200} icon={IconLanguage}>
        <Choice
          label={t`Language`}
          value={activeLocale().language}
          labels={LANGUAGE_LABELS}
          onChange={(language) => attempt(() => call('setLocale', { ...activeLocale(), language }))}
        />
        <Choice
          label={t`Units`}
          value={activeLocale().units}
          labels={{ metric: t`Metric`, us: t`US customary` }}
          onChange={(units) => attempt(() => call('setLocale', { ...activeLocale(), units }))}
        />
      </Advanced>
      <ActionIcon
        variant="default"
        size={30}
        aria-label={dark ? t`Use the light theme` : t`Use the dark theme`}
        onClick={() => setColorScheme(dark ? 'light' : 'dark')}
      >
        {dark ? <IconSun size={16} /> : <IconMoon size={16} />}
      </ActionIcon>
    </header>
  );
}
