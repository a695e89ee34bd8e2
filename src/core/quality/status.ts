import { likeliest } from '../learn/classes';
import { listed } from '../wording/message';
import { t, translate } from '../wording/translate';
import type { Assessment } from './assess';
import { BACTERIA } from './log';
import { OUTLOOK_DAYS } from './settings';
import { indicatorsIn } from './site-standards';
import type { Standard } from './standards';

export interface SiteStatus {
  site: number;
  name: string;
  standard: Standard;
  /** The site's latest day, and its grade, which is 0 if an indicator is missing. */
  day: number;
  grade: number;
  /** Such as "Turbidity" or "pH missing"; empty at grade 1. */
  cause: string;
  /** The day of a positive for bacteria. It stands until a later day's test is clear. */
  alarmDay?: number;
  /** `chance` is that of the last grade. */
  outlook: { day: number; grade: number; probabilities: number[]; chance: number }[];
}

export function causeOf({ days }: Assessment, row: number, standard: Standard): string {
  const names = (bits: number) => translate(listed(indicatorsIn(bits, standard)));
  const missing = names(days.missing[row]);
  return [names(days.decidedBy[row]), missing && t`${missing} missing`].filter(Boolean).join('; ');
}

/** Where each site stands, the most pressing first: alarms, then the latest samples, then the worst grades. */
export function siteStatuses(assessment: Assessment): SiteStatus[] {
  const { days, sites, groups } = assessment;
  const bacteria = days.indicators.filter(({ key }) => BACTERIA.includes(key));
  const statuses = groups.flatMap(({ standard, sites: members, prediction }) => {
    const calls = prediction && likeliest(prediction.outlook);
    return members.map((site, place): SiteStatus => {
      const row = days.starts[site + 1] - 1;
      const positives = bacteria.flatMap(({ high }) => {
        const tested =
          days.starts[site] + high.subarray(days.starts[site], row + 1).findLastIndex((value) => !Number.isNaN(value));
        return tested >= days.starts[site] && high[tested] > 0 ? days.day[tested] : [];
      });
      const outlook = Array.from({ length: prediction ? OUTLOOK_DAYS : 0 }, (_, ahead) => {
        const at = place * OUTLOOK_DAYS + ahead;
        const probabilities = prediction?.outlook.map((column) => column[at]) ?? [];
        return {
          day: (prediction?.outlookFrom ?? 0) + ahead + 1,
          grade: (calls?.[at] ?? 0) + 1,
          probabilities,
          chance: probabilities[probabilities.length - 1],
        };
      });
      return {
        site,
        name: sites[site].name || (sites.length > 1 ? t`No site named` : t`The site`),
        standard,
        day: days.day[row],
        grade: days.grade[row],
        cause: causeOf(assessment, row, standard),
        alarmDay: positives.length > 0 ? Math.max(...positives) : undefined,
        outlook,
      };
    });
  });
  const alarmed = ({ alarmDay }: SiteStatus) => Number(alarmDay !== undefined);
  return statuses.sort(
    (a, b) =>
      alarmed(b) - alarmed(a) ||
      b.day - a.day ||
      b.grade - a.grade ||
      (b.outlook[0]?.chance ?? 0) - (a.outlook[0]?.chance ?? 0),
  );
}
