import { Button, NativeSelect, Pill } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { KIND_TEXTS, KINDS, type Kind } from '../../core/import/kinds';
import { t, translate } from '../../core/wording/translate';
import { call } from '../api/client';
import { pickFiles } from '../api/files';
import { changeProject, hasSources, useProject } from '../api/project';
import { useResult } from '../api/results';
import { addFiles } from '../shell/add-files';
import { kindLabels, optionsOf } from '../ui/options';
import { Empty } from '../ui/Panel';
import { CheckPanel, type Focus } from './CheckPanel';
import { ColumnRoles } from './ColumnRoles';
import { Corrections } from './Corrections';
import { FindingView } from './FindingView';
import { LastChange } from './LastChange';
import { MatchReview } from './MatchReview';
import { RowsTable } from './RowsTable';
import { SourceList } from './SourceList';

export function DataScreen() {
  const project = useProject();
  const { result: check } = useResult('check');
  // A choice of table lasts until files are added. Then theirs is shown.
  const [step] = project.undo;
  const newest = project.sources.find(({ id }) => step?.added.includes(id));
  const [choice, setChoice] = useState<{ kind: Kind; step?: string }>();
  const chosen = newest && choice?.step !== step.id ? newest.kind : choice?.kind;
  const [focus, setFocus] = useState<Focus>();
  const kind =
    chosen ??
    project.sources.map((source) => source.kind).sort((a, b) => KINDS.indexOf(a) - KINDS.indexOf(b))[0] ??
    'pipes';
  const table = hasSources(project, kind) ? check?.tables[kind] : undefined;
  const add = async (as?: Kind) => addFiles(project.id, await pickFiles(), as);
  const groups = [true, false].map((present) => ({
    group: present ? t`In this project` : t`Not added`,
    items: optionsOf(kindLabels(KINDS.filter((other) => hasSources(project, other) === present))),
  }));
  const close = () => setFocus(undefined);

  const content = () => {
    if (focus === 'matches' && check) return <MatchReview check={check} onClose={close} />;
    const finding =
      typeof focus === 'object' &&
      check?.tables[focus.kind]?.findings.find(({ text }) => translate(text) === focus.text);
    if (finding && check)
      return (
        <FindingView key={translate(finding.text)} check={check} kind={focus.kind} finding={finding} onClose={close} />
      );
    if (!hasSources(project, kind)) {
      return (
        <Empty
          title={t`No ${translate(KIND_TEXTS[kind].label).toLowerCase()} yet`}
          text={translate(KIND_TEXTS[kind].needs)}
        >
          <Button onClick={() => add(kind)}>{t`Choose a file`}</Button>
        </Empty>
      );
    }
    return (
      <div className="column fill scroll">
        <SourceList kind={kind} table={table} />
        {table && check && (
          <>
            <ColumnRoles kind={kind} table={table} />
            <Corrections kind={kind} table={table} check={check} />
            <div className="column" style={{ flex: '1 0 190px' }}>
              <RowsTable label={t`Preview`} table={table} rows={table.preview} />
            </div>
          </>
        )}
      </div>
    );
  };

  return (
    <div className="row fill">
      <div className="column fill">
        <div className="bar">
          <NativeSelect
            aria-label={t`Table`}
            w={230}
            value={kind}
            onChange={(event) => {
              setChoice({ kind: event.currentTarget.value as Kind, step: step?.id });
              close();
            }}
            data={groups}
          />
          <div className="fill" />
          {(['basemap', 'savedModel', 'labModel', 'logo'] as const).map(
            (file) =>
              project[file] && (
                <Pill
                  key={file}
                  withRemoveButton
                  removeButtonProps={{
                    'aria-label': t`Remove ${project[file].name}`,
                    'aria-hidden': false,
                    tabIndex: 0,
                  }}
                  onRemove={() => changeProject(() => call('removeFile', { project: project.id, file }))}
                >
                  {project[file].name}
                </Pill>
              ),
          )}
          <Button variant="default" leftSection={<IconPlus size={15} />} onClick={() => add()}>{t`Add files`}</Button>
        </div>
        <LastChange />
        {content()}
      </div>
      <CheckPanel focus={focus} onFocus={setFocus} />
    </div>
  );
}
