import { Anchor, NativeSelect, SimpleGrid } from '@mantine/core';
import type { Kind } from '../../core/import/kinds';
import type { TableCheck } from '../../core/intake/check';
import { t, translate } from '../../core/wording/translate';
import { editMapping, useProject } from '../api/project';
import { Hint, Panel } from '../ui/Panel';
import { JoinKeys } from './JoinKeys';

export function ColumnRoles({ kind, table }: { kind: Kind; table: TableCheck }) {
  const { id, mappings } = useProject();
  if (kind === 'joined') return <JoinKeys />;
  const chosen = mappings[kind]?.roles ?? {};
  const names = table.columns.map(({ name }) => name);
  const choose = (role: string, column: string) =>
    editMapping(id, kind, ({ roles = {} }) => ({
      roles: {
        ...Object.fromEntries(Object.entries(roles).filter(([, other]) => other !== column)),
        [role]: column || null,
      },
    }));
  const reset = (
    <Anchor
      component="button"
      size="xs"
      onClick={() => editMapping(id, kind, () => ({ roles: undefined, answers: undefined, meanings: undefined }))}
    >{t`Forget my corrections`}</Anchor>
  );
  return (
    <Panel
      title={t`Columns`}
      aside={
        mappings[kind]?.roles || mappings[kind]?.answers || mappings[kind]?.meanings ? (
          reset
        ) : (
          <Hint>{t`Recognised by name and content. Correct any that are wrong.`}</Hint>
        )
      }
    >
      <SimpleGrid cols={5} spacing="xs" verticalSpacing={6}>
        {table.roles.map(({ role, label, column = '' }) => {
          const own = chosen[role];
          const value = own === null ? '' : names.includes(own) ? own : column;
          return (
            <NativeSelect
              key={role}
              label={translate(label)}
              value={value}
              variant={value ? 'default' : 'filled'}
              data={[{ value: '', label: '–' }, ...names]}
              onChange={(event) => choose(role, event.currentTarget.value)}
            />
          );
        })}
      </SimpleGrid>
    </Panel>
  );
}
