import { Center, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface PanelProps {
  title: string;
  aside?: ReactNode;
  /** Sixths of the width, in a grid of cards. */
  span?: number;
  children: ReactNode;
}

export function Panel({ title, aside, span, children }: PanelProps) {
  return (
    <section className="panel" aria-label={title} style={{ gridColumn: span && `span ${span}` }}>
      <Group justify="space-between" wrap="nowrap" mb={8} mih={22}>
        <Title order={2} fz="sm" fw={650}>
          {title}
        </Title>
        {aside}
      </Group>
      <Stack gap={8}>{children}</Stack>
    </section>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

export function Figure({ value, label }: { value: string; label: string }) {
  return (
    <div>
      <Text fz={19} fw={650} lh={1.2} style={{ whiteSpace: 'nowrap' }}>
        {value}
      </Text>
      <Hint>{label}</Hint>
    </div>
  );
}

/** Says what a screen needs before it can show anything. */
export function Empty({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  return (
    <Center className="fill" p="lg">
      <Stack align="center" gap={10} maw={460} ta="center">
        <Title order={2} fz="lg">
          {title}
        </Title>
        {text && <Text c="dimmed">{text}</Text>}
        {children}
      </Stack>
    </Center>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span className="swatch" style={{ background: colour }} />;
}
