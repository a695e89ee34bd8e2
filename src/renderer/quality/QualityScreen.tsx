import { useState } from 'react';
import { OUTLOOK_DAYS } from '../../core/quality/settings';
import { allStandards } from '../../core/quality/site-standards';
import { titleOf } from '../../core/quality/standards';
import { counted, msg } from '../../core/wording/message';
import { t } from '../../core/wording/translate';
import { exportFile } from '../api/exports';
import { editGroup, useProject } from '../api/project';
import { useResult } from '../api/results';
import { useRoute } from '../shell/route';
import { Analysed } from '../ui/Analysed';
import { Choice, Tabs } from '../ui/Choice';
import { ExportMenu } from '../ui/ExportMenu';
import { ExperimentView, ScreeningView } from './ExperimentView';
import { ModelsView } from './ModelsView';
import { SitesView } from './SitesView';
import { StandardsView } from './StandardsView';

const VIEWS = {
  sites: msg`Sites`,
  models: msg`Models`,
  screening: msg`Inputs`,
  experiment: msg`Paper's experiment`,
  standards: msg`Standards`,
};
const LEADS = Object.fromEntries(
  Array.from({ length: OUTLOOK_DAYS }, (_, at) => [at + 1, t`Test ${counted(at + 1, 'day')} ahead`]),
);

export function QualityScreen() {
  const project = useProject();
  const { quality } = project.settings;
  const { result, stale } = useResult('quality');
  const { item } = useRoute();
  const [view, setView] = useState<keyof typeof VIEWS>('sites');
  const standards = Object.fromEntries(allStandards(quality).map((standard) => [standard.name, titleOf(standard)]));
  const content = () => {
    if (view === 'standards') return <StandardsView />;
    if (view === 'experiment') {
      return (
        <Analysed
          key={view}
          name="experiment"
          kind="quality"
          automatic
          action={t`Run the experiment`}
          about={t`The paper's own comparison of three networks, on same-day inputs.`}
        >
          {(experiment) => <ExperimentView experiment={experiment} />}
        </Analysed>
      );
    }
    return (
      <Analysed
        name="quality"
        kind="quality"
        automatic
        action={t`Grade the water`}
        about={t`Mainstay grades each day at each site, and predicts the next seven.`}
      >
        {(assessment) => {
          if (view === 'models') return <ModelsView assessment={assessment} />;
          return view === 'screening' ? (
            <ScreeningView assessment={assessment} />
          ) : (
            <SitesView assessment={assessment} first={item} />
          );
        }}
      </Analysed>
    );
  };
  return (
    <>
      <div className="bar">
        <Tabs value={view} labels={VIEWS} onChange={setView} />
        <div className="fill" />
        <Choice
          aria-label={t`Standard`}
          maw={220}
          value={quality.standard ?? ''}
          labels={{ '': t`First standard that fits`, ...standards }}
          onChange={(name) => editGroup(project.id, 'quality', { standard: name || undefined })}
        />
        <Choice
          aria-label={t`A day's grade`}
          value={quality.daily}
          labels={{ worst: t`Worst sample`, mean: t`Daily mean` }}
          onChange={(daily) => editGroup(project.id, 'quality', { daily })}
        />
        {view === 'models' && (
          <Choice
            aria-label={t`Days ahead`}
            value={String(quality.lead)}
            labels={LEADS}
            onChange={(lead) => editGroup(project.id, 'quality', { lead: Number(lead) })}
          />
        )}
        <ExportMenu
          tables
          disabled={!result || stale}
          onExport={(file) => exportFile(project, { analysis: 'quality', table: 'grades', ...file }, 'grades')}
        />
      </div>
      {content()}
    </>
  );
}
