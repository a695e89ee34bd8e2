import { Alert, Button, Group } from '@mantine/core';
import { t } from '../../core/wording/translate';

/** Marks a result whose data or settings have since changed. */
export function StaleBanner({ running, onRun }: { running: boolean; onRun(): void }) {
  return (
    <Alert color="yellow" radius={0} py={6} flex="none" role="status">
      <Group justify="space-between" wrap="nowrap">
        {t`Out of date: the data or settings have changed since this was made.`}
        <Button size="compact-xs" onClick={onRun} loading={running}>{t`Update`}</Button>
      </Group>
    </Alert>
  );
}
