import { createHash } from 'node:crypto';
import { KINDS, type Kind } from '../../core/intake/kinds';
import type { Message } from '../../core/wording/message';
import { msg } from '../../core/wording/message';
import type { Project } from './project';

interface Analysis {
  title: Message;
  /** The sources and the settings that its result depends on. */
  kinds: readonly Kind[];
  settings(project: Project): unknown;
}

const NETWORK: Kind[] = ['pipes', 'breaks', 'areas'];

const ASSETS: Kind[] = [...NETWORK, 'valves', 'customers', 'roads', 'hydraulic'];

const forecasting = ({ settings, savedModel }: Project) => [settings.risk, savedModel?.blob];

export const ANALYSES = {
  check: { title: msg`Checking the data`, kinds: KINDS, settings: () => null },
  risk: { title: msg`Forecasting breaks`, kinds: NETWORK, settings: forecasting },
  outlook: { title: msg`Weighing the consequences`, kinds: ASSETS, settings: forecasting },
  plan: {
    title: msg`Planning renewals`,
    kinds: ASSETS,
    settings: (project) => [
      forecasting(project),
      project.settings.plan,
      project.settings.costs,
      project.settings.scenarios,
    ],
  },
  evidence: {
    title: msg`Back-testing`,
    kinds: NETWORK,
    settings: ({ settings }) => ({ ...settings.risk, asOf: undefined }),
  },
  sweep: {
    title: msg`Training on the labelled table`,
    kinds: ['labelled'],
    settings: ({ settings }) => settings.sweep,
  },
  quality: { title: msg`Grading the water`, kinds: ['quality'], settings: ({ settings }) => settings.quality },
  experiment: {
    title: msg`Running the paper's experiment`,
    kinds: ['quality'],
    settings: ({ settings }) => settings.quality,
  },
  series: {
    title: msg`Forecasting the series`,
    kinds: ['series', 'weather'],
    settings: ({ settings }) => settings.series,
  },
  diagnosis: {
    title: msg`Diagnosing the structure`,
    kinds: ['frequencies'],
    settings: ({ settings }) => [settings.structure, settings.diagnosis],
  },
  monitoring: {
    title: msg`Learning the healthy state`,
    kinds: ['frequencies'],
    settings: ({ settings }) => settings.healthy,
  },
  // Each run keeps its own settings, so only a change of data outdates the list.
  lab: { title: msg`Training in the lab`, kinds: KINDS.filter((kind) => kind !== 'fresh'), settings: () => null },
} satisfies Record<string, Analysis>;

export type AnalysisName = keyof typeof ANALYSES;
export const ANALYSIS_NAMES = Object.keys(ANALYSES) as [AnalysisName, ...AnalysisName[]];

/** A result is current only while this is what it was when the result was made. */
export function basisOf(project: Project, name: AnalysisName): string {
  const { kinds, settings }: Analysis = ANALYSES[name];
  const sources = project.sources
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, files, layer, encoding, crs }) => [kind, files, layer, encoding, crs]);
  const mappings = kinds.flatMap((kind) => (project.mappings[kind] ? [kind, project.mappings[kind]] : []));
  return createHash('sha256')
    .update(JSON.stringify([sources, mappings, settings(project)]))
    .digest('hex');
}
