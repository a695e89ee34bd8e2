import { Button } from '@mantine/core';
import { useState } from 'react';
import { KIND_TEXTS, KINDS } from '../../core/import/kinds';
import { t, translate } from '../../core/wording/translate';
import { exportFile } from '../api/exports';
import { pickFiles } from '../api/files';
import { hasSources, useProject } from '../api/project';
import { useHistory, useResult } from '../api/results';
import { addFiles } from '../shell/add-files';
import { ExportMenu } from '../ui/ExportMenu';
import { Empty, Hint } from '../ui/Panel';
import { LabForm } from './LabForm';
import { RunView } from './RunView';

export function LabScreen() {
  const project = useProject();
  const runs = useHistory('lab');
  const tables = useResult('check').result?.tables ?? {};
  // A choice lasts until the next run, which is then the one shown.
  const [choice, setChoice] = useState<{ blob: string; latest: string }>();
  const chosen = runs.find(({ blob }) => blob === choice?.blob && runs[0].blob === choice.latest) ?? runs.at(0);
  const kinds = KINDS.filter((kind) => kind !== 'newRows' && hasSources(project, kind) && tables[kind]);
  const add = async (kind: 'table' | 'newRows') => addFiles(project.id, await pickFiles(), kind, 'lab');
  const predict = (label: string, run?: string) => (
    <ExportMenu
      tables
      label={label}
      disabled={!hasSources(project, 'newRows')}
      onExport={(file) =>
        exportFile(project, { analysis: 'labModels', table: 'predictions', options: { run }, ...file }, 'predictions')
      }
    />
  );
  return (
    <>
      <div className="bar">
        <Button variant="default" onClick={() => add('table')}>{t`Add a table`}</Button>
        {chosen?.dataChanged && <Hint>{t`The table has changed since this run was trained.`}</Hint>}
        <div className="fill" />
        {(chosen || project.labModel) && (
          <Button variant="default" onClick={() => add('newRows')}>{t`Choose rows to predict`}</Button>
        )}
        {project.labModel && predict(t`Predict with the saved model`)}
        {chosen && predict(t`Predict with this run`, chosen.blob)}
        {chosen && (
          <Button
            variant="default"
            onClick={() =>
              exportFile(project, { analysis: 'labModels', format: 'lab', options: { run: chosen.blob } }, 'model')
            }
          >{t`Save the model`}</Button>
        )}
      </div>
      {kinds.length === 0 && !chosen ? (
        <Empty title={t`No table yet`} text={translate(KIND_TEXTS.table.needs)} />
      ) : (
        <div className="row fill">
          {kinds.length > 0 && <LabForm kinds={kinds} tables={tables} />}
          {chosen ? (
            <RunView runs={runs} chosen={chosen} onPick={(blob) => setChoice({ blob, latest: runs[0].blob })} />
          ) : (
            <Empty
              title={t`No run yet`}
              text={t`Pick a target and its inputs, and train. Each run is tested on rows that it never saw, beside a linear model.`}
            />
          )}
        </div>
      )}
    </>
  );
}
