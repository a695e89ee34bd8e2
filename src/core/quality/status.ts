import { likeliest } from '../learn/classes';
import { listed } from '../wording/message';
import { t, translate } from '../wording/translate';
import type { Assessment } from './assess';
import type { Days } from './days';
import { BACTERIA } from './log';
import type { Prediction } from './prediction';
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

/** The latest day on which a kind of bacteria was found at the site, with no test for that kind since. */
function standingAlarm(days: Days, site: number): number | undefined {
  const start = days.starts[site];
  const positiveDays = days.indicators
    .filter(({ key }) => BACTERIA.includes(key))
    .flatMap(({ high }) => {
      const results = high.subarray(start, days.starts[site + 1]);
      const latest = results.findLastIndex((value) => !Number.isNaN(value));
      return latest >= 0 && results[latest] > 0 ? days.day[start + latest] : [];
    });
  return positiveDays.length > 0 ? Math.max(...positiveDays) : undefined;
}

/** `place` is the site's position among those of its group. */
function outlookOf({ outlook, outlookFrom }: Prediction, place: number): SiteStatus['outlook'] {
  const columns = outlook.map((column) => column.subarray(place * OUTLOOK_DAYS, (place + 1) * OUTLOOK_DAYS));
  return Array.from(likeliest(columns), (grade, ahead) => {
    const probabilities = columns.map((column) => column[ahead]);
    const chance = probabilities[probabilities.length - 1];
    return { day: outlookFrom + ahead + 1, grade: grade + 1, probabilities, chance };
  });
}

/** Where each site stands, the most pressing first: alarms, then the latest samples, then the worst grades. */
export function siteStatuses(assessment: Assessment): SiteStatus[] {
  const { days, sites, groups } = assessment;
  const unnamed = sites.length > 1 ? t`No site named` : t`The site`;
  const statuses = groups.flatMap(({ standard, sites: members, prediction }) =>
    members.map((site, place): SiteStatus => {
      const row = days.starts[site + 1] - 1;
      return {
        site,
        name: sites[site].name || unnamed,
        standard,
        day: days.day[row],
        grade: days.grade[row],
        cause: causeOf(assessment, row, standard),
        alarmDay: standingAlarm(days, site),
        outlook: prediction ? outlookOf(prediction, place) : [],
      };
    }),
  );
  const alarmed = ({ alarmDay }: SiteStatus) => Number(alarmDay !== undefined);
  return statuses.sort(
    (a, b) =>
      alarmed(b) - alarmed(a) ||
      b.day - a.day ||
      b.grade - a.grade ||
      (b.outlook[0]?.chance ?? 0) - (a.outlook[0]?.chance ?? 0),
  );
}
