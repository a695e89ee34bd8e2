import type { Geometry } from '../geometry/geometry';
import { indices } from '../numeric/arrays';
import type { Runner } from '../runner';
import { msg } from '../wording/message';
import { type Compliance, type Days, gradeDays } from './days';
import { findIndicator, type QualityLog } from './log';
import { type Prediction, predictSites } from './prediction';
import type { QualitySettings } from './settings';
import { standardsBySite } from './site-standards';
import type { Standard } from './standards';

/** The sites that one standard judges. */
export interface SiteGroup {
  standard: Standard;
  sites: number[];
  /** The standard's indicators that the log does not have at all. */
  absent: string[];
  prediction?: Prediction;
}

export interface Assessment {
  sites: { name: string; group: number; compliance: Compliance }[];
  groups: SiteGroup[];
  days: Days;
  places?: Geometry;
}

export async function assessQuality(log: QualityLog, settings: QualitySettings, runner: Runner): Promise<Assessment> {
  runner.report({ stage: msg`Grading each day` });
  const standards = standardsBySite(log, settings);
  const { days, compliance } = gradeDays(log, standards, settings.daily);
  const groups: SiteGroup[] = [];
  for (const standard of new Set(standards)) {
    const sites = [...indices(standards.length)].filter(
      (site) => standards[site] === standard && days.starts[site + 1] > days.starts[site],
    );
    if (sites.length === 0) continue;
    const absent = Object.keys(standard.indicators).filter((name) => !findIndicator(log.indicators, name));
    const prediction = await predictSites(days, sites, standard, settings, runner);
    groups.push({ standard, sites, absent, prediction });
  }
  const sites = log.sites.labels.map((name, site) => ({
    name,
    group: groups.findIndex((group) => group.standard === standards[site]),
    compliance: compliance[site],
  }));
  return { sites, groups, days, places: log.places };
}
