import { Button, Popover, Stack } from '@mantine/core';
import { IconAdjustments } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '../../core/wording/translate';

/** Settings that most users never need. */
export function Advanced({
  label = t`Advanced`,
  width = 320,
  icon: Icon = IconAdjustments,
  children,
}: {
  label?: string;
  width?: number;
  icon?: typeof IconAdjustments;
  children: ReactNode;
}) {
  return (
    <Popover width={width} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" flex="none" leftSection={<Icon size={15} />}>
          {label}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">{children}</Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
