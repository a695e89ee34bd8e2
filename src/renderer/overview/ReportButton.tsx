import { Button, Checkbox, Group, SimpleGrid, TextInput } from '@mantine/core';
import { IconFileText } from '@tabler/icons-react';
import { useState } from 'react';
import { DEFAULT_TITLE, SECTION_LABELS, SECTION_NAMES } from '../../core/report/settings';
import { t, translate } from '../../core/wording/translate';
import { exportFile } from '../api/exports';
import { pickFiles } from '../api/files';
import { editGroup, useProject } from '../api/project';
import { addFiles } from '../shell/add-files';
import { useRoute } from '../shell/route';
import { Advanced } from '../ui/Advanced';

export function ReportButton() {
  const project = useProject();
  const { screen } = useRoute();
  const {
    id,
    logo,
    settings: {
      report: { title, omit },
    },
  } = project;
  const [making, setMaking] = useState(false);
  const make = async (format: 'pdf' | 'xlsx') => {
    setMaking(true);
    await exportFile(project, { analysis: 'report', format }, 'report');
    setMaking(false);
  };
  return (
    <>
      <Advanced label={t`Report options`} width={340}>
        <TextInput
          label={t`Title`}
          maxLength={200}
          placeholder={translate(DEFAULT_TITLE)}
          defaultValue={title}
          onBlur={(event) => editGroup(id, 'report', { title: event.currentTarget.value })}
        />
        <Checkbox.Group
          label={t`Sections`}
          size="xs"
          value={SECTION_NAMES.filter((name) => !omit.includes(name))}
          onChange={(kept) => editGroup(id, 'report', { omit: SECTION_NAMES.filter((name) => !kept.includes(name)) })}
        >
          <SimpleGrid cols={2} spacing={6} mt={4}>
            {SECTION_NAMES.map((name) => (
              <Checkbox key={name} value={name} label={translate(SECTION_LABELS[name])} />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
        <Group gap="xs" grow>
          <Button
            variant="default"
            onClick={async () => addFiles(id, await pickFiles('.png,.jpg,.jpeg'), undefined, screen)}
          >
            {logo?.name ?? t`Choose a logo`}
          </Button>
          <Button variant="default" disabled={making} onClick={() => make('xlsx')}>{t`As a workbook`}</Button>
        </Group>
      </Advanced>
      <Button
        flex="none"
        loading={making}
        leftSection={<IconFileText size={15} />}
        onClick={() => make('pdf')}
      >{t`Report`}</Button>
    </>
  );
}
