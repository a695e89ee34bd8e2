import { useHotkeys } from '@mantine/hooks';
import {
  IconBackhoe,
  IconBuildingBridge,
  IconChartLine,
  IconDroplet,
  IconFlask,
  IconLayoutDashboard,
  IconRoute,
  IconTable,
} from '@tabler/icons-react';
import { useEffect } from 'react';
import { msg } from '../../core/wording/message';
import { t, translate } from '../../core/wording/translate';
import { useAutomatic } from '../api/automatic';
import { useProject } from '../api/project';
import { DataScreen } from '../data/DataScreen';
import { ForecastsScreen } from '../forecasts/ForecastsScreen';
import { LabScreen } from '../lab/LabScreen';
import { OverviewScreen } from '../overview/OverviewScreen';
import { QualityScreen } from '../quality/QualityScreen';
import { RenewalScreen } from '../renewal/RenewalScreen';
import { RiskScreen } from '../risk/RiskScreen';
import { SelectionProvider } from '../risk/selection';
import { StructuresScreen } from '../structures/StructuresScreen';
import { addressOf, go } from './route';

const SCREENS = [
  { name: 'overview', label: msg`Overview`, Icon: IconLayoutDashboard, Screen: OverviewScreen },
  { name: 'data', label: msg`Data`, Icon: IconTable, Screen: DataScreen },
  { name: 'risk', label: msg`Pipe risk`, Icon: IconRoute, Screen: RiskScreen },
  { name: 'renewal', label: msg`Renewal`, Icon: IconBackhoe, Screen: RenewalScreen },
  { name: 'quality', label: msg`Water quality`, Icon: IconDroplet, Screen: QualityScreen },
  { name: 'forecasts', label: msg`Forecasts`, Icon: IconChartLine, Screen: ForecastsScreen },
  { name: 'structures', label: msg`Structures`, Icon: IconBuildingBridge, Screen: StructuresScreen },
  { name: 'lab', label: msg`Lab`, Icon: IconFlask, Screen: LabScreen },
];

export function Workspace({ screen }: { screen?: string }) {
  const { id, sources } = useProject();
  const current = SCREENS.find(({ name }) => name === screen) ?? SCREENS[0];
  useEffect(() => {
    const over = new AbortController();
    for (const [at, { name }] of SCREENS.entries())
      window.addEventListener(`menu:screen-${at}`, () => go({ project: id, screen: name }), { signal: over.signal });
    return () => over.abort();
  }, [id]);
  useHotkeys(
    SCREENS.map(({ name }, at) => [
      `alt+Digit${at + 1}`,
      () => go({ project: id, screen: name }),
      { usePhysicalKeys: true },
    ]),
  );
  useAutomatic('check', sources.length > 0);
  return (
    <div className="row fill">
      <nav className="rail column" aria-label={t`Screens`}>
        {SCREENS.map(({ name, label, Icon }) => (
          <a
            key={name}
            href={addressOf({ project: id, screen: name })}
            aria-current={name === current.name ? 'page' : undefined}
          >
            <Icon size={20} stroke={1.6} />
            {translate(label)}
          </a>
        ))}
      </nav>
      <main className="column fill">
        <SelectionProvider>
          <current.Screen />
        </SelectionProvider>
      </main>
    </div>
  );
}
