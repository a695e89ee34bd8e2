import { useMemo, useState } from 'react';
import { t } from '../../core/wording/translate';
import { hasSources, useProject } from '../api/project';
import { useResult } from '../api/results';
import { siteDrawings } from '../quality/site-drawing';
import { ForecastView, NoForecast, StaleForecast } from '../risk/ForecastView';
import type { Unit } from '../risk/RankingTables';
import { ExportRanking, Filters } from '../risk/Toolbar';
import { Verdict } from '../risk/Verdict';
import { usePalette } from '../ui/theme';
import { BurstPanel, useBurstGlow } from './bursts';
import { ReportButton } from './ReportButton';
import { useAssessment, WaterPanels } from './WaterPanels';

export function OverviewScreen() {
  const { result } = useResult('risk');
  const [unit, setUnit] = useState<Unit>('pipe');
  const { assessment, statuses } = useAssessment();
  const project = useProject();
  const logged = hasSources(project, 'quality') || hasSources(project, 'series');
  const glow = useBurstGlow();
  const palette = usePalette();
  const sites = useMemo(
    () => (assessment?.places?.geographic ? siteDrawings(assessment.places, statuses, palette) : undefined),
    [assessment, statuses, palette],
  );
  const water = (
    <aside className="side" aria-label={t`Water`}>
      <BurstPanel />
      <WaterPanels />
    </aside>
  );
  if (!result)
    return (
      <div className="row fill">
        <NoForecast />
        {water}
      </div>
    );
  return (
    <>
      <div className="bar">
        <Filters result={result} />
        <div className="fill" />
        <ExportRanking result={result} unit={unit} />
        <ReportButton />
      </div>
      <StaleForecast />
      <div className="row fill">
        <ForecastView result={result} unit={unit} onUnit={setUnit} overlay={sites} underlay={glow}>
          <Verdict matrix />
          {!logged && <WaterPanels />}
        </ForecastView>
        {logged && water}
      </div>
    </>
  );
}
