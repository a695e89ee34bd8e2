import { InputError } from '../../core/errors';
import type { Assessment } from '../../core/quality/assess';
import type { QualitySettings } from '../../core/quality/settings';
import { readStandard } from '../../core/quality/standard-file';
import { keyOf, labelOf } from '../../core/table/text';
import { msg } from '../../core/wording/message';
import { readInput } from './files';

type Standards = Pick<QualitySettings, 'standard' | 'siteStandards' | 'standards'>;

/** From each --standard: a preset's name or a .json file, perhaps after "SITE=". */
export async function standardsFrom(given: string[]): Promise<Standards> {
  const settings: Standards = { siteStandards: {}, standards: [] };
  const nameOfFile = new Map<string, string>();
  for (const text of given) {
    const [, site, named] = /^(?:([^=]*)=)?(.*)$/s.exec(text) ?? [];
    if (/\.json$/i.test(named) && !nameOfFile.has(named)) {
      const own = await readStandard(await readInput(named));
      // Two files may give their standards one name.
      const name = `file ${nameOfFile.size + 1}`;
      nameOfFile.set(named, name);
      settings.standards.push({ ...own, name, title: own.title ?? own.name });
    }
    const name = nameOfFile.get(named) ?? named;
    if (site === undefined) settings.standard = name;
    else settings.siteStandards[site] = name;
  }
  if (!settings.standard) throw new InputError(msg`Give one --standard with no site, for all the other sites.`);
  return settings;
}

/** A mistyped site would otherwise be graded by the usual standard without a word. */
export function checkSites({ siteStandards }: Standards, { sites }: Assessment): void {
  const known = new Set(sites.map(({ name }) => keyOf(name)));
  const unknown = Object.keys(siteStandards).find((site) => !known.has(keyOf(labelOf(site))));
  if (unknown !== undefined) throw new InputError(msg`The log has no site "${unknown}".`);
}
