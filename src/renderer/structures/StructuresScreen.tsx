import { useState } from 'react';
import { TRAINER_LABELS } from '../../core/learn/trainer-names';
import { msg } from '../../core/wording/message';
import { t } from '../../core/wording/translate';
import { editGroup, hasSources, useProject } from '../api/project';
import { Advanced } from '../ui/Advanced';
import { Analysed } from '../ui/Analysed';
import { Choice, Tabs } from '../ui/Choice';
import { DiagnosisView } from './DiagnosisView';
import { HistoryView } from './HistoryView';
import { StructureForm } from './StructureForm';

const VIEWS = { diagnosis: msg`Diagnosis`, history: msg`History`, structure: msg`Structure` };

export function StructuresScreen() {
  const project = useProject();
  const { structure, diagnosis } = project.settings;
  const [view, setView] = useState<keyof typeof VIEWS>(
    structure || !hasSources(project, 'frequencies') ? 'diagnosis' : 'structure',
  );
  return (
    <>
      <div className="bar">
        <Tabs value={view} labels={VIEWS} onChange={setView} />
        <div className="fill" />
        <Advanced>
          <Choice
            label={t`Trainer`}
            value={diagnosis.trainer}
            labels={TRAINER_LABELS}
            onChange={(trainer) => editGroup(project.id, 'diagnosis', { trainer })}
          />
        </Advanced>
      </div>
      {view === 'history' ? (
        <HistoryView />
      ) : view === 'structure' || (!structure && hasSources(project, 'frequencies')) ? (
        <StructureForm />
      ) : (
        <Analysed
          name="diagnosis"
          kind="frequencies"
          automatic
          action={t`Diagnose`}
          about={t`Mainstay calibrates the structure to the first row, simulates damage, and diagnoses each later row.`}
        >
          {(result) => <DiagnosisView diagnosis={result} />}
        </Analysed>
      )}
    </>
  );
}
