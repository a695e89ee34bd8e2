import { LINE, mainKind, POINT } from '../../geometry/geometry';
import { PIPE_ROLES } from '../../pipes/records/roles';
import { LOCATION_ROLES } from '../../table/location';
import { assignRoles, type RoleSpec } from '../../table/roles';
import type { Table } from '../../table/table';
import { layerNamed } from '../../table/vocabulary';
import { msg } from '../../wording/message';

const ON_A_PIPE = {
  pipe_id: { label: msg`Pipe id`, content: 'any', headers: ['host_pipe'] },
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export const VALVE_ROLES = {
  ...ON_A_PIPE,
  node: { label: msg`Node`, content: 'any', headers: ['node'] },
} satisfies Record<string, RoleSpec>;

export const CUSTOMER_ROLES = {
  ...ON_A_PIPE,
  customers: PIPE_ROLES.customers,
  critical: { label: msg`Critical`, content: 'any', headers: ['critical'] },
} satisfies Record<string, RoleSpec>;

export const ROAD_ROLES = {
  class: { label: msg`Class of road`, content: 'any', headers: ['road_class'] },
  wkt: LOCATION_ROLES.wkt,
} satisfies Record<string, RoleSpec>;

/** These layers look much like breaks or pipes, so they are recognised by the name of their file or layer. */
export const ASSET_NAMES = {
  valves: layerNamed('valves'),
  customers: layerNamed('customers'),
  roads: layerNamed('roads'),
};

const namesBreaks = layerNamed('breaks');

export function guessAssetKind(table: Table): keyof typeof ASSET_NAMES | undefined {
  const { name } = table;
  const shapes = mainKind(table.geometry);
  if (namesBreaks(name)) return undefined;
  if (shapes === LINE) {
    const { diameter_mm, material } = assignRoles(table, PIPE_ROLES);
    return ASSET_NAMES.roads(name) && !diameter_mm && !material ? 'roads' : undefined;
  }
  const located = shapes === POINT || assignRoles(table, ON_A_PIPE).pipe_id;
  return located ? (['valves', 'customers'] as const).find((kind) => ASSET_NAMES[kind](name)) : undefined;
}
