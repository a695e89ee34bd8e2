import { Alert, Button, Group, Paper, Progress, Stack, Text } from '@mantine/core';
import { useThrottledValue, useTimeout } from '@mantine/hooks';
import { type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { learningChart } from '../../core/charts/training';
import { t, translate } from '../../core/wording/translate';
import type { RunningJob } from '../../main/api/types';
import { call } from '../api/client';
import { type JobProgress, jobProgress, runningJobs } from '../api/events';
import { uploading } from '../api/files';
import { notice } from '../api/notices';
import { ProjectContext } from '../api/project';
import { QuestionCard } from '../data/Questions';
import { ChartView } from '../ui/ChartView';
import { Hint } from '../ui/Panel';

/** Work that ends sooner than this is not worth a card flashing up. */
const SHOW_AFTER_MS = 200;

function WorkCard({
  title,
  stage,
  fraction,
  onCancel,
  children,
}: {
  title: string;
  stage?: string;
  fraction?: number;
  onCancel(): void;
  children?: ReactNode;
}) {
  const [shown, setShown] = useState(false);
  useTimeout(() => setShown(true), SHOW_AFTER_MS, { autoInvoke: true });
  if (!shown) return null;
  return (
    <Paper withBorder shadow="md" p="sm" role="status" aria-label={title}>
      <Group justify="space-between" wrap="nowrap" mb={6}>
        <div>
          <Text fw={650}>{title}</Text>
          <Hint>{stage ?? t`Starting`}</Hint>
        </div>
        <Button variant="default" flex="none" onClick={onCancel}>{t`Cancel`}</Button>
      </Group>
      <Progress
        aria-label={title}
        value={100 * (fraction ?? 1)}
        striped={fraction === undefined}
        size="sm"
        transitionDuration={0}
      />
      {children}
    </Paper>
  );
}

function LiveCurves({ runs: latest }: Pick<JobProgress, 'runs'>) {
  const runs = useThrottledValue(latest, 150);
  const chart = useMemo(() => {
    const series = [...runs.values()].map((all) => {
      const epochs = all.filter(({ epoch }) => epoch > 0);
      return {
        x: epochs.map(({ epoch }) => epoch),
        y: epochs.map(({ validation, training }) => validation ?? training),
      };
    });
    return learningChart(series, t`Validation error`);
  }, [runs]);
  return <ChartView chart={chart} height={150} />;
}

function JobCard({ job }: { job: RunningJob }) {
  const progress = jobProgress.use()[job.id];
  return (
    <WorkCard
      title={translate(job.title)}
      stage={progress && translate(progress.stage)}
      fraction={progress?.fraction}
      onCancel={() => call('cancel', { job: job.id })}
    >
      {job.name !== 'evidence' && !!progress?.runs.size && <LiveCurves runs={progress.runs} />}
    </WorkCard>
  );
}

/** Whatever is running, and the latest message. */
export function Activity() {
  const message = notice.use();
  const upload = uploading.use();
  const project = use(ProjectContext)?.id;
  // An answer must not go to another project than the one that asked.
  useEffect(() => () => notice.update((shown) => (project && shown?.stopped ? null : shown)), [project]);
  const dismiss = () => notice.update(() => null);
  const stopped = project ? message?.stopped : undefined;
  return (
    <Stack pos="fixed" right={14} bottom={14} w={380} gap={8} style={{ zIndex: 400 }}>
      {upload && (
        <WorkCard
          title={t`Importing`}
          stage={t`Copying into the project`}
          fraction={upload.fraction}
          onCancel={upload.cancel}
        />
      )}
      {runningJobs.use().map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
      {stopped && (
        <Paper shadow="md">
          <QuestionCard
            kind={stopped.kind}
            question={stopped.question}
            onAnswered={stopped.retry}
            onDismiss={dismiss}
          />
        </Paper>
      )}
      {message && !stopped && (
        <Paper shadow="md">
          <Alert
            color={message.tone === 'error' ? 'red' : 'gray'}
            variant="outline"
            withCloseButton
            closeButtonLabel={t`Dismiss`}
            onClose={dismiss}
            style={{ overflowWrap: 'anywhere' }}
          >
            {message.text}
          </Alert>
        </Paper>
      )}
    </Stack>
  );
}
