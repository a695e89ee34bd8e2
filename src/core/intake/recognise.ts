import { LINE, mainKind, POINT, POLYGON } from '../geometry/geometry';
import { isYesOrNo, labelledRoles } from '../pipes/labelled';
import { mapBreaks, mapPipes } from '../pipes/records/read-records';
import { AREA_ROLES, BREAK_ROLES, LABELLED_ROLES, PIPE_ROLES } from '../pipes/records/roles';
import { looksLikeQuality, QUALITY_ROLES, qualityRoles } from '../quality/roles';
import { CUSTOMER_ROLES, guessAssetKind, ROAD_ROLES, VALVE_ROLES } from '../renewal/consequence/roles';
import { guessSeriesKind, SERIES_ROLES, seriesRoles } from '../series/read';
import { FREQUENCY_ROLES, looksLikeFrequencies } from '../structures/measured';
import type { Mapping } from '../table/mapping';
import { assignRoles, nameScore, type RoleSpec, type Roles } from '../table/roles';
import type { Table } from '../table/table';
import { anyWord } from '../table/text';
import type { Kind } from './kinds';

export const ROLE_SPECS: Record<Kind, Record<string, RoleSpec>> = {
  pipes: PIPE_ROLES,
  breaks: BREAK_ROLES,
  areas: AREA_ROLES,
  valves: VALVE_ROLES,
  customers: CUSTOMER_ROLES,
  roads: ROAD_ROLES,
  hydraulic: {},
  labelled: LABELLED_ROLES,
  quality: QUALITY_ROLES,
  series: SERIES_ROLES,
  weather: SERIES_ROLES,
  frequencies: FREQUENCY_ROLES,
  table: {},
  fresh: {},
};

const isCost = anyWord('cost, price, chi phi, gia, 造价, 费用');

export function rolesAs(kind: Kind, table: Table, mapping: Mapping = {}): Roles<string> {
  if (kind === 'pipes') return mapPipes({ table, mapping }).roles;
  if (kind === 'breaks') return mapBreaks({ table, mapping }).roles;
  if (kind === 'quality') return qualityRoles(table, mapping);
  if (kind === 'series' || kind === 'weather') return seriesRoles(table, mapping);
  return kind === 'labelled' ? labelledRoles(table, mapping) : assignRoles(table, ROLE_SPECS[kind], mapping.roles);
}

/** What a placed table appears to be, from its shapes and the roles that its columns could have. */
export function guessKind(table: Table): Kind | undefined {
  const shapes = mainKind(table.geometry);
  if (shapes === POLYGON) return 'areas';
  if (shapes !== LINE && looksLikeQuality(table)) return 'quality';
  const asset = guessAssetKind(table);
  if (asset) return asset;
  if (!shapes && looksLikeFrequencies(table)) return 'frequencies';
  const pipe = rolesAs('pipes', table);
  const broken = rolesAs('breaks', table);
  const { target } = assignRoles(table, LABELLED_ROLES);
  const names = (spec: RoleSpec, column = { name: '' }) => nameScore(column.name, spec);
  // A list of breaks often describes the pipe too, but has a date that is not the pipe's own.
  const dated = broken.date && (broken.date !== pipe.installed || !pipe.length_m) && broken.date !== pipe.retired;
  if (target && isYesOrNo(target) && !dated && names(PIPE_ROLES.installed, pipe.installed) < 3) return 'labelled';
  if (shapes === LINE) return 'pipes';
  if (dated && (broken.pipe_id || shapes === POINT) && (!pipe.length_m || names(BREAK_ROLES.date, broken.date) >= 3))
    return 'breaks';
  if ([pipe.length_m, pipe.diameter_mm, pipe.material, pipe.installed, pipe.from_node].filter(Boolean).length >= 2) {
    // Past works have a length and a diameter too.
    const works =
      !pipe.installed && names(PIPE_ROLES.pipe_id, pipe.pipe_id) < 3 && table.columns.some(({ name }) => isCost(name));
    return works ? 'table' : 'pipes';
  }
  const logged = guessSeriesKind(table);
  if (logged) return logged;
  if (dated && table.columns.length > 1 && table.columns.length < 4) return 'breaks';
  return table.columns.length > 2 && rolesAs('labelled', table).target ? 'labelled' : undefined;
}
