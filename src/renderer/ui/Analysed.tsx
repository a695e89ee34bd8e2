import { Button } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import type { AnalysisName, Results } from '../../core/analysis/list';
import { KIND_TEXTS, type Kind } from '../../core/import/kinds';
import type { Question } from '../../core/table/mapping';
import { t, translate } from '../../core/wording/translate';
import { useAutomatic } from '../api/automatic';
import { pickFiles } from '../api/files';
import { analyse, hasSources, useProject } from '../api/project';
import { useResult } from '../api/results';
import { QuestionCard } from '../data/Questions';
import { addFiles } from '../shell/add-files';
import { go } from '../shell/route';
import { Empty } from './Panel';
import { StaleBanner } from './StaleBanner';

interface Props<Name extends AnalysisName> {
  name: Name;
  /** The kind of file that it needs. */
  kind: Kind;
  /** On the button that runs it. */
  action: string;
  about: string;
  /** Whether it is quick enough to run unasked. */
  automatic?: boolean;
  children(result: Results[Name]): ReactNode;
}

/** What stops a kind of file from being used, by the data check. */
export function useObstacle(kind: Kind): { checked: boolean; obstacle?: string; question?: Question } {
  const { result, stale, running } = useResult('check');
  const checked = !!result && !stale && !running;
  const question = checked ? result.tables[kind]?.questions[0] : undefined;
  const obstacle = checked ? (question?.text ?? result.problems[kind]) : undefined;
  return { checked, obstacle: obstacle && translate(obstacle), question };
}

/** Shows an analysis's result, or else what stands between the user and it. */
export function Analysed<Name extends AnalysisName>({
  name,
  kind,
  action,
  about,
  automatic = false,
  children,
}: Props<Name>) {
  const project = useProject();
  const { result, stale, running, loading } = useResult(name);
  const { checked, obstacle, question } = useObstacle(kind);
  const [answered, setAnswered] = useState(false);
  const run = () => analyse(project.id, name);
  useAutomatic(name, automatic && hasSources(project, kind) && checked && !obstacle);
  // The check runs first after an answer, since it may have another question.
  const resumes = answered && checked && !obstacle && !automatic;
  useEffect(() => {
    if (!resumes) return;
    setAnswered(false);
    void analyse(project.id, name);
  }, [resumes, project.id, name]);
  if (!hasSources(project, kind)) {
    return (
      <Empty
        title={t`No file yet: ${translate(KIND_TEXTS[kind].label).toLowerCase()}`}
        text={translate(KIND_TEXTS[kind].needs)}
      >
        <Button onClick={async () => addFiles(project.id, await pickFiles(), kind)}>{t`Choose a file`}</Button>
      </Empty>
    );
  }
  if (question) {
    return (
      <Empty title={t`The file needs a look`}>
        <QuestionCard kind={kind} question={question} onAnswered={() => setAnswered(true)} />
      </Empty>
    );
  }
  if (obstacle) {
    return (
      <Empty title={t`The file needs a look`} text={obstacle}>
        <Button onClick={() => go({ project: project.id, screen: 'data' })}>{t`Open the data check`}</Button>
      </Empty>
    );
  }
  if (loading) return <div className="fill" />;
  if (!result) {
    return (
      <Empty title={running ? t`Working on it` : t`Ready`} text={about}>
        <Button loading={running} onClick={run}>
          {action}
        </Button>
      </Empty>
    );
  }
  return (
    <>
      {stale && <StaleBanner running={running} onRun={run} />}
      {children(result)}
    </>
  );
}
