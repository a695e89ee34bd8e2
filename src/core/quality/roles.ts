import { LOCATION_ROLES } from '../table/location';
import type { Mapping } from '../table/mapping';
import { holdsRecordIds } from '../table/plausible';
import { sampleCells } from '../table/profile';
import { assignRoles, nameScore, type RoleSpec, type Roles } from '../table/roles';
import type { Table } from '../table/table';
import { TIME_ROLES, withDateColumn } from '../table/timestamps';
import { msg } from '../wording/message';

export const INDICATOR_ROLES = {
  turbidity: { label: msg`Turbidity`, content: 'any', headers: ['turbidity', 'about_a_result'] },
  ph: { label: 'pH', content: 'any', headers: ['ph', 'about_a_result'] },
  chlorine: { label: msg`Chlorine`, content: 'any', headers: ['chlorine'] },
  cod_mn: { label: 'CODMn', content: 'any', headers: ['cod_mn', 'about_a_result'] },
  temperature: { label: msg`Temperature`, content: 'any', headers: ['temperature', 'about_a_result'] },
  ecoli: { label: 'E. coli', content: 'any', headers: ['ecoli', 'about_a_result'] },
  coliform: { label: msg`Coliforms`, content: 'any', headers: ['coliform', 'about_a_result'] },
  weather: { label: msg`Weather`, content: 'any', headers: ['weather'] },
} satisfies Record<string, RoleSpec>;

export const QUALITY_ROLES = {
  ...TIME_ROLES,
  site: { label: msg`Site`, content: 'any', headers: ['site'] },
  record_id: { label: msg`Record id`, content: 'any', headers: ['sample_id'], plausible: holdsRecordIds },
  ...INDICATOR_ROLES,
  parameter: { label: msg`Parameter (long form)`, content: 'any', headers: ['parameter'] },
  value: { label: msg`Value (long form)`, content: 'any', headers: ['value'] },
  unit: { label: msg`Unit (long form)`, content: 'any', headers: ['unit'] },
  lon: LOCATION_ROLES.lon,
  lat: LOCATION_ROLES.lat,
} satisfies Record<string, RoleSpec>;

export type QualityRoles = Roles<keyof typeof QUALITY_ROLES>;

export function qualityRoles(table: Table, { roles }: Mapping): QualityRoles {
  return withDateColumn(table, assignRoles(table, QUALITY_ROLES, roles), roles);
}

export function looksLikeQuality(table: Table): boolean {
  const { date, parameter, value, ...roles } = qualityRoles(table, {});
  const telling = ['turbidity', 'ph', 'chlorine', 'cod_mn', 'ecoli', 'coliform'] as const;
  const named = (cell: string) => telling.some((role) => nameScore(cell, INDICATOR_ROLES[role]) > 0);
  return (
    !!date && (telling.some((role) => roles[role]) || (!!parameter && !!value && sampleCells(parameter).some(named)))
  );
}
