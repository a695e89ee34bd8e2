import {
  Alert,
  Button,
  Checkbox,
  Group,
  MultiSelect,
  NativeSelect,
  Popover,
  ScrollArea,
  Stack,
  TextInput,
} from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isoDate } from '../../core/calendar';
import type { Kind } from '../../core/import/kinds';
import type { DataCheck, Level, TableCheck } from '../../core/intake/check';
import {
  isCancelled,
  isOutOfService,
  isServiceLine,
  isThirdParty,
  isUnfinished,
} from '../../core/pipes/records/keywords';
import type { Filter } from '../../core/table/mapping';
import { fixed } from '../../core/wording/numbers';
import { t, translate } from '../../core/wording/translate';
import { editMapping, useProject } from '../api/project';
import { Hint, Panel } from '../ui/Panel';

interface Props {
  kind: Kind;
  table: TableCheck;
  check: DataCheck;
}

function Dropdown({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Popover position="bottom-start" width={340} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default">{label}</Button>
      </Popover.Target>
      <Popover.Dropdown>
        <ScrollArea.Autosize mah={300} offsetScrollbars>
          <Stack gap={6}>{children}</Stack>
        </ScrollArea.Autosize>
      </Popover.Dropdown>
    </Popover>
  );
}

/** The values of each column that are left out, starting from those of a status that are left out by default. */
function useExclusions({ kind, table }: Omit<Props, 'check'>) {
  const { id, mappings } = useProject();
  const status = table.roles.find(({ role }) => role === 'status')?.column;
  const levelsOf = (column?: string): Level[] => table.columns.find(({ name }) => name === column)?.levels ?? [];
  const among = (filters: Filter[] = [], column?: string) =>
    filters.find((filter) => filter.column === column)?.values ??
    (column === status
      ? levelsOf(column)
          .map(({ label }) => label)
          .filter(kind === 'pipes' ? isOutOfService : isCancelled)
      : []);
  return {
    levelsOf,
    excluded: (column?: string) => among(mappings[kind]?.filters, column),
    exclude: (column: string, values: string[], out: boolean) =>
      editMapping(id, kind, ({ filters = [] }) => {
        const rest = among(filters, column).filter((value) => !values.includes(value));
        return {
          filters: [
            ...filters.filter((filter) => filter.column !== column),
            { column, values: out ? [...rest, ...values] : rest, exclude: true },
          ],
        };
      }),
  };
}

function Filters({ kind, table }: Omit<Props, 'check'>) {
  const { levelsOf, excluded, exclude } = useExclusions({ kind, table });
  const columnFor = (wanted: string) => table.roles.find(({ role }) => role === wanted)?.column;
  const filterable = table.columns.filter(({ levels }) => levels && levels.length > 1).map(({ name }) => name);
  const [column, setColumn] = useState(filterable.find((name) => name === columnFor('cause')) ?? filterable[0]);
  const shortcut = (label: string, role: string, test: (value: string) => boolean) => {
    const name = columnFor(role);
    const values = levelsOf(name)
      .map((level) => level.label)
      .filter(test);
    if (!name || values.length === 0) return null;
    return (
      <Checkbox
        label={label}
        checked={values.every((value) => excluded(name).includes(value))}
        onChange={(event) => exclude(name, values, event.currentTarget.checked)}
      />
    );
  };
  return (
    <>
      {filterable.length > 0 && (
        <Dropdown label={t`Filter rows`}>
          <NativeSelect
            aria-label={t`Column to filter by`}
            value={column}
            data={filterable}
            onChange={(event) => setColumn(event.currentTarget.value)}
          />
          {levelsOf(column).map(({ label, count }) => (
            <Checkbox
              key={label}
              label={`${label || t`(empty)`} (${fixed(count)})`}
              checked={!excluded(column).includes(label)}
              onChange={(event) => exclude(column, [label], !event.currentTarget.checked)}
            />
          ))}
        </Dropdown>
      )}
      {kind === 'pipes' && shortcut(t`Mains only`, 'function', isServiceLine)}
      {kind === 'pipes' && shortcut(t`In service only`, 'status', isOutOfService)}
      {kind === 'breaks' && shortcut(t`Mains only`, 'type', isServiceLine)}
      {kind === 'breaks' && shortcut(t`Completed only`, 'status', (value) => isCancelled(value) || isUnfinished(value))}
      {kind === 'breaks' && shortcut(t`Leave out third-party damage`, 'cause', isThirdParty)}
    </>
  );
}

function Materials({ check }: Pick<Props, 'check'>) {
  const { id } = useProject();
  if (check.materials.length === 0) return null;
  return (
    <Dropdown label={t`Materials`}>
      <Hint>{t`Spellings with one name count as one material. Leave a name empty for “unknown”.`}</Hint>
      {check.materials.map(({ label, count, name }) => (
        <Group key={label} gap="xs" wrap="nowrap" justify="space-between">
          <Hint>
            {label} ({fixed(count)})
          </Hint>
          <TextInput
            key={name}
            aria-label={t`Name for ${label}`}
            w={150}
            flex="none"
            defaultValue={name}
            onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
            onBlur={({ currentTarget: { value } }) =>
              value !== name &&
              editMapping(id, 'pipes', ({ materials }) => ({ materials: { ...materials, [label]: value } }))
            }
          />
        </Group>
      ))}
    </Dropdown>
  );
}

/** What the user can change beyond the columns' roles: which rows count, and what else the model may use. */
export function Corrections({ kind, table, check }: Props) {
  const { id, mappings } = useProject();
  const mapping = mappings[kind] ?? {};
  if (kind === 'areas') return null;
  const spare = table.columns
    .filter(
      ({ name, type }) => type !== 'empty' && type !== 'geometry' && !table.roles.some(({ column }) => column === name),
    )
    .map(({ name }) => name);
  const start = check.summary && isoDate(check.summary.coverage.start);
  return (
    <Panel title={kind === 'pipes' ? t`Rows and further inputs` : t`Rows`}>
      <Group gap="sm">
        <Filters key={kind} kind={kind} table={table} />
        {kind === 'pipes' && <Materials check={check} />}
        {kind === 'pipes' && (spare.length > 0 || !!mapping.inputs?.length) && (
          <MultiSelect
            aria-label={t`Further inputs`}
            placeholder={t`Further inputs: soil, pressure, lining`}
            flex={1}
            miw={240}
            searchable
            maxValues={20}
            data={[...new Set([...spare, ...(mapping.inputs ?? [])])]}
            value={mapping.inputs ?? []}
            onChange={(inputs) => editMapping(id, kind, () => ({ inputs }))}
          />
        )}
        {kind === 'breaks' && (
          <Group gap={6} ml="auto">
            <Hint>{t`Records begin`}</Hint>
            <TextInput
              key={mapping.recordsFrom ?? start}
              type="date"
              aria-label={t`Records begin`}
              defaultValue={mapping.recordsFrom ?? start}
              onBlur={({ currentTarget: { value } }) =>
                value !== (mapping.recordsFrom ?? start) &&
                editMapping(id, kind, () => ({ recordsFrom: value || undefined }))
              }
            />
          </Group>
        )}
      </Group>
      {table.findings
        .filter(({ effect }) => effect === 'warning')
        .map(({ text }) => (
          <Alert key={translate(text)} color="yellow" py={6}>
            {translate(text)}.
          </Alert>
        ))}
    </Panel>
  );
}
