import { Button } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { t } from '../../core/wording/translate';
import { call } from '../api/client';
import { shownLocale } from '../api/locale';
import { ProjectContext } from '../api/project';
import { Empty } from '../ui/Panel';
import { WelcomeScreen } from '../welcome/WelcomeScreen';
import { Activity } from './Activity';
import { DropTarget } from './DropTarget';
import { Header } from './Header';
import { go, useRoute } from './route';
import { nameScreens, Workspace } from './Workspace';

export function App() {
  const { project: id, screen } = useRoute();
  const { data: project, error } = useQuery({
    queryKey: ['project', id],
    queryFn: id ? () => call('getProject', { project: id }) : skipToken,
  });
  const { language, units } = shownLocale.use();
  useEffect(nameScreens, [language]);
  useWindowEvent('menu:home', () => go({}));
  return (
    // A new key words everything afresh, from the results that are already loaded.
    <div key={`${language},${units}`} className="column" style={{ height: '100%' }}>
      <Header project={project} />
      {!id && <WelcomeScreen />}
      {error && !project && (
        <Empty title={t`This project cannot be opened`} text={error.message}>
          <Button onClick={() => go({})}>{t`Back to projects`}</Button>
        </Empty>
      )}
      {project && (
        <ProjectContext key={project.id} value={project}>
          <Workspace screen={screen} />
        </ProjectContext>
      )}
      <DropTarget project={project?.id} />
      <ProjectContext value={project ?? null}>
        <Activity />
      </ProjectContext>
    </div>
  );
}
