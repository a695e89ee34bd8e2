import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../../core/wording/translate';
import { Swatch } from '../ui/Panel';

interface Props {
  title: string;
  entries: { colour: string; label: string; note?: string }[];
  children?: ReactNode;
}

export function Legend({ title, entries, children }: Props) {
  return (
    <Stack component="section" aria-label={t`Legend`} className="map-card" left={10} bottom={10} gap={1}>
      <Text size="xs" fw={650} mb={2}>
        {title}
      </Text>
      {entries.map(({ colour, label, note }) => (
        <Group key={label} gap={7} wrap="nowrap">
          <Swatch colour={colour} />
          <Text size="xs" flex={1}>
            {label}
          </Text>
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        </Group>
      ))}
      {children}
    </Stack>
  );
}
