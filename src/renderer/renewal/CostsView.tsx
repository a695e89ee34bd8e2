import { Button, Group, TextInput } from '@mantine/core';
import { allCosts, COST_ITEMS, COST_NAMES } from '../../core/renewal/settings';
import { t, translate } from '../../core/wording/translate';
import { download } from '../api/files';
import { editGroup, editSettings, useProject } from '../api/project';
import { NumberField } from '../ui/NumberField';
import { Hint, Panel } from '../ui/Panel';
import { StaticTable } from '../ui/StaticTable';

export function CostsView() {
  const {
    id,
    settings: { costs: given, currency },
  } = useProject();
  const costs = allCosts(given);
  return (
    <div className="fill scroll">
      <div className="cards">
        <Panel
          title={t`Unit costs`}
          span={4}
          aside={
            <TextInput
              aria-label={t`Currency`}
              placeholder={t`Currency`}
              w={110}
              maxLength={8}
              defaultValue={currency}
              onBlur={({ currentTarget: { value } }) => editSettings(id, () => ({ currency: value }))}
            />
          }
        >
          <StaticTable
            label={t`Unit costs`}
            headers={[t`Item`, t`Source`, t`Value`]}
            rows={COST_NAMES.map((name) => [
              translate(COST_ITEMS[name].label),
              given[name] === undefined ? <b key="source">{t`Placeholder`}</b> : t`Yours`,
              <NumberField
                key="value"
                aria-label={translate(COST_ITEMS[name].label)}
                w={150}
                ml="auto"
                my={2}
                min={0}
                value={costs[name]}
                onChange={(value) => editGroup(id, 'costs', { [name]: value })}
              />,
            ])}
          />
          <Hint>{t`The placeholders are invented, and in no currency. Replace them before you quote any sum.`}</Hint>
          <Group gap="xs">
            <Button
              variant="default"
              onClick={() => editSettings(id, () => ({ costs }))}
            >{t`Accept all as mine`}</Button>
            <Button
              variant="default"
              onClick={() => download(new Blob([JSON.stringify({ currency, costs: given }, null, 2)]), 'costs.json')}
            >{t`Export`}</Button>
          </Group>
        </Panel>
      </div>
    </div>
  );
}
