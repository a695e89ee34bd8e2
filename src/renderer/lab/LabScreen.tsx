import { Button } from '@mantine/core';
import { useState } from 'react';
import { KINDS } from '../../core/intake/kinds';
import { t, translate } from '../../core/wording/translate';
import { pickFiles } from '../api/files';
import { exportFile, hasSources, useProject, useResult } from '../api/project';
import { NEEDS } from '../data/needs';
import { addFiles } from '../shell/add-files';
import { ExportMenu } from '../ui/ExportMenu';
import { Empty, Hint } from '../ui/Panel';
import { LabForm } from './LabForm';
import { RunView } from './RunView';

export function LabScreen() {
  const project = useProject();
  const { result: runs, stale } = useResult('lab');
  const tables = useResult('check').result?.tables ?? {};
  const [chosen, setChosen] = useState<{ runs: typeof runs; at: number }>();
  const at = chosen && chosen.runs === runs ? chosen.at : 0;
  const kinds = KINDS.filter((kind) => kind !== 'fresh' && hasSources(project, kind) && tables[kind]);
  const add = async (kind: 'table' | 'fresh') => addFiles(project.id, await pickFiles(), kind, 'lab');
  const predict = (label: string, run?: number) => (
    <ExportMenu
      tables
      label={label}
      disabled={!hasSources(project, 'fresh')}
      onExport={(file) => exportFile(project, { what: 'predictions', run, ...file }, 'predictions')}
    />
  );
  return (
    <>
      <div className="bar">
        <Button variant="default" onClick={() => add('table')}>{t`Add a table`}</Button>
        {runs && stale && <Hint>{t`The data has changed since these runs. The next one starts a new list.`}</Hint>}
        <div className="fill" />
        {(runs || project.labModel) && (
          <Button variant="default" onClick={() => add('fresh')}>{t`Choose rows to predict`}</Button>
        )}
        {project.labModel && predict(t`Predict with the saved model`)}
        {runs && predict(t`Predict with this run`, at)}
        {runs && (
          <Button
            variant="default"
            onClick={() => exportFile(project, { what: 'lab-model', run: at, format: 'lab' }, 'model')}
          >{t`Save the model`}</Button>
        )}
      </div>
      {kinds.length === 0 ? (
        <Empty title={t`No table yet`} text={translate(NEEDS.table)} />
      ) : (
        <div className="row fill">
          <LabForm kinds={kinds} tables={tables} />
          {runs ? (
            <RunView runs={runs} at={at} onPick={(place) => setChosen({ runs, at: place })} />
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
