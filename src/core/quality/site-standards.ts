import { InputError } from '../errors';
import { keyOf, labelOf, squashed } from '../table/text';
import { msg } from '../wording/message';
import { translate } from '../wording/translate';
import type { DailyValues, Days } from './days';
import { findIndicator, type QualityLog } from './log';
import { INDICATOR_ROLES } from './roles';
import type { QualitySettings } from './settings';
import { PRESETS, type Range, type Standard } from './standards';

export function allStandards({ standards }: Pick<QualitySettings, 'standards'>): Standard[] {
  return [...standards, ...PRESETS.filter((preset) => !standards.some(({ name }) => name === preset.name))];
}

export function indicatorLabel(key: string): string {
  return Object.hasOwn(INDICATOR_ROLES, key)
    ? translate(INDICATOR_ROLES[key as keyof typeof INDICATOR_ROLES].label)
    : key;
}

/** The labels of the standard's indicators whose bits are set. */
export function indicatorsIn(bits: number, { indicators }: Standard): string[] {
  return Object.keys(indicators)
    .filter((_, at) => bits & (1 << at))
    .map(indicatorLabel);
}

/** Those of the standard's indicators that the log has, each with its ranges. */
export function gradedIndicators(days: Days, standard: Standard): { indicator: DailyValues; ranges: Range[] }[] {
  return Object.entries(standard.indicators).flatMap(([name, ranges]) => {
    const indicator = findIndicator(days.indicators, name);
    return indicator ? { indicator, ranges } : [];
  });
}

/** Failing an exact match, case, punctuation and a standard's number may be left out: "qcvn" finds "qcvn-01-1". */
function standardNamed(all: Standard[], name: string): Standard {
  const wanted = squashed(name);
  const isLooseMatch = (standard: Standard) => {
    const own = squashed(standard.name);
    return own === wanted || own.replace(/\d/g, '') === wanted;
  };
  const found = all.find((standard) => standard.name === name) ?? all.find(isLooseMatch);
  if (!found)
    throw new InputError(
      msg`There is no standard "${name}". Use ${all.map((standard) => standard.name).join(', ')}, or a .json file of your own.`,
    );
  return found;
}

/** The standard that judges each of the log's sites. */
export function standardsBySite(log: QualityLog, settings: QualitySettings): Standard[] {
  const all = allStandards(settings);
  const named = (name: string) => standardNamed(all, name);
  const fitting = all.find(({ indicators }) =>
    Object.keys(indicators).every((name) => findIndicator(log.indicators, name)),
  );
  const usual = settings.standard ? named(settings.standard) : (fitting ?? all[0]);
  const exceptions = new Map(
    Object.entries(settings.siteStandards).map(([site, name]) => [keyOf(labelOf(site)), named(name)]),
  );
  return log.sites.labels.map((site) => exceptions.get(keyOf(site)) ?? usual);
}
