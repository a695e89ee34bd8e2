// Changes that the user makes to standards. Each gives a new value, and leaves the old one as it was.
import { BACTERIA } from './log';
import { INDICATOR_ROLES } from './roles';
import type { QualitySettings } from './settings';
import { PRESETS, type Range, rangeAt, type Standard } from './standards';

type Limits = Standard['indicators'];
type StandardChoices = Pick<QualitySettings, 'standards' | 'standard' | 'siteStandards'>;

/**
 * Removes one of the user's standards, and every choice of it. If it took the place of a preset, the choices stay,
 * and mean the preset again.
 */
export function withoutStandard(settings: StandardChoices, name: string): StandardChoices {
  const standards = settings.standards.filter((standard) => standard.name !== name);
  if (PRESETS.some((preset) => preset.name === name))
    return { standards, standard: settings.standard, siteStandards: settings.siteStandards };
  return {
    standards,
    standard: settings.standard === name ? undefined : settings.standard,
    siteStandards: Object.fromEntries(Object.entries(settings.siteStandards).filter(([, chosen]) => chosen !== name)),
  };
}

/** Gives a site a standard of its own or, with an empty name, the usual one again. */
export function withSiteStandard(choices: Record<string, string>, site: string, name: string): Record<string, string> {
  const others = Object.fromEntries(Object.entries(choices).filter(([other]) => other !== site));
  return name ? { ...others, [site]: name } : others;
}

/** How many grades have a range, which is all but the last. It is 1 while there is no indicator. */
export function rangeCount(limits: Limits): number {
  return Math.max(1, ...Object.values(limits).map((ranges) => ranges.length));
}

function resized(ranges: Range[], count: number): Range[] {
  return Array.from({ length: count }, (_, level) => rangeAt(ranges, level));
}

/** A new grade starts with the range of the one before it. */
export function withGradeCount(limits: Limits, grades: number): Limits {
  return Object.fromEntries(Object.entries(limits).map(([key, ranges]) => [key, resized(ranges, grades - 1)]));
}

/** Sets or clears one end of one range. `level` is 0 for grade 1. */
export function withBound(limits: Limits, key: string, level: number, end: keyof Range, value?: number): Limits {
  const ranges = resized(limits[key], rangeCount(limits));
  return { ...limits, [key]: ranges.with(level, { ...ranges[level], [end]: value }) };
}

export function withIndicator(limits: Limits, key: string): Limits {
  return { ...limits, [key]: Array.from({ length: rangeCount(limits) }, () => ({})) };
}

export function withoutIndicator(limits: Limits, key: string): Limits {
  return Object.fromEntries(Object.entries(limits).filter(([other]) => other !== key));
}

/** The known and logged indicators that have no limits yet. Bacteria raise alarms instead, and weather is not graded. */
export function addableIndicators(limits: Limits, loggedKeys: string[]): string[] {
  const keys = new Set([...Object.keys(INDICATOR_ROLES), ...loggedKeys]);
  return [...keys].filter((key) => !(key in limits) && !BACTERIA.includes(key) && key !== 'weather');
}

export function hasReversedRange(limits: Limits): boolean {
  return Object.values(limits)
    .flat()
    .some(({ min = -Infinity, max = Infinity }) => min > max);
}
