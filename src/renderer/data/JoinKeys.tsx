import { Group, NativeSelect, Text } from '@mantine/core';
import { joinedTableOf, type KeyNames, readKeyNames, writeKeyNames } from '../../core/pipes/records/join/correction';
import { t } from '../../core/wording/translate';
import { editMapping, useProject } from '../api/project';
import { useResult } from '../api/results';
import { Hint, Panel } from '../ui/Panel';

/** Lets the user choose the pair of columns by which each joined table meets the pipes. */
export function JoinKeys() {
  const { id, mappings } = useProject();
  const { pipes, joined } = useResult('check').result?.tables ?? {};
  // Each joined table leaves either a question about its key, or a finding that offers other keys.
  const questions = pipes
    ? [...pipes.questions, ...pipes.findings.flatMap(({ alternatives }) => alternatives ?? [])]
    : [];
  const roles = questions.map(({ column }) => column).filter(joinedTableOf);
  const picker = (role: string, side: keyof KeyNames, label: string, columns: { name: string }[] = []) => {
    const chosen = readKeyNames(mappings.pipes?.roles?.[role] ?? undefined);
    const choose = (name: string) =>
      editMapping(id, 'pipes', (mapping) => ({
        roles: { ...mapping.roles, [role]: writeKeyNames({ ...chosen, [side]: name }) },
      }));
    return (
      <NativeSelect
        label={label}
        w={220}
        value={chosen[side]}
        data={[{ value: '', label: t`Found by its values` }, ...columns.map(({ name }) => name)]}
        onChange={(event) => choose(event.currentTarget.value)}
      />
    );
  };
  return (
    <Panel title={t`Shared key`} aside={<Hint>{t`The data check says which columns were used.`}</Hint>}>
      {roles.length === 0 && <Text size="xs">{t`Nothing is joined yet.`}</Text>}
      {roles.map((role) => (
        <Group key={role} gap="xs">
          {picker(role, 'pipes', t`Key in the pipes`, pipes?.columns)}
          {picker(role, 'other', t`Key in ${joinedTableOf(role) ?? ''}`, joined?.columns)}
        </Group>
      ))}
    </Panel>
  );
}
