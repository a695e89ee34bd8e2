import { Button } from '@mantine/core';
import { useState } from 'react';
import { msg } from '../../core/wording/message';
import { t } from '../../core/wording/translate';
import { useAutomatic } from '../api/automatic';
import { analyse, exportFile, useProject, useResult } from '../api/project';
import { ReportButton } from '../overview/ReportButton';
import { NoForecast, StaleForecast } from '../risk/ForecastView';
import { Tabs } from '../ui/Choice';
import { ExportMenu } from '../ui/ExportMenu';
import { Empty } from '../ui/Panel';
import { StaleBanner } from '../ui/StaleBanner';
import { ConsequenceView } from './ConsequenceView';
import { CostsView } from './CostsView';
import { PlanBar } from './PlanBar';
import { PlanView } from './PlanView';
import { ScenariosView } from './ScenariosView';

const VIEWS = { plan: msg`Plan`, consequence: msg`Consequence`, scenarios: msg`Scenarios`, costs: msg`Costs` };

export function RenewalScreen() {
  const project = useProject();
  const [view, setView] = useState<keyof typeof VIEWS>('plan');
  const risk = useResult('risk');
  const { result: appraisal, stale, running } = useResult('plan');
  const weighed = project.results.outlook?.stale === false;
  const weighing = useAutomatic('outlook', !!risk.result && !risk.stale);
  const planning = useAutomatic('plan', weighed && !risk.stale);
  const run = async () => (weighed || (await analyse(project.id, 'outlook'))) && analyse(project.id, 'plan');
  // A plan is drawn on the forecast's pipes, so it must be of the same ones.
  const usable = weighed && appraisal?.perBreak.length === risk.result?.forecast.rate.length ? appraisal : undefined;
  const content = () => {
    if (view === 'costs') return <CostsView />;
    if (!risk.result) return <NoForecast />;
    if (!usable) {
      return (
        <Empty
          title={weighing || planning ? t`Working on it` : t`No plan yet`}
          text={t`Mainstay works out what each break would cost, and picks the works that avoid the most within your budget.`}
        >
          <Button loading={weighing || planning} disabled={risk.stale} onClick={run}>{t`Make a plan`}</Button>
        </Empty>
      );
    }
    const props = { forecast: risk.result.forecast, appraisal: usable };
    return view === 'plan' ? (
      <PlanView {...props} />
    ) : view === 'consequence' ? (
      <ConsequenceView {...props} />
    ) : (
      <ScenariosView appraisal={usable} />
    );
  };
  const exporter = (label: string, by: 'pipe' | 'package') => (
    <ExportMenu
      label={label}
      crs={risk.result?.crs}
      disabled={!usable || stale}
      onExport={(file) => exportFile(project, { what: 'plan', by, ...file }, by === 'pipe' ? 'plan' : 'packages')}
    />
  );
  return (
    <>
      <div className="bar">
        <Tabs value={view} labels={VIEWS} onChange={setView} />
        <div className="fill" />
        {exporter(t`Pipes`, 'pipe')}
        {exporter(t`Packages`, 'package')}
        {risk.result && <ReportButton />}
      </div>
      {risk.result && (view === 'plan' || view === 'scenarios') && <PlanBar appraisal={usable} />}
      <StaleForecast />
      {usable && stale && !planning && !running && !risk.stale && <StaleBanner running={false} onRun={run} />}
      {content()}
    </>
  );
}
