import { LINE, mainKind, POINT } from '../../geometry/geometry';
import { PIPE_ROLES } from '../../pipes/records/roles';
import { LOCATION_ROLES } from '../../table/location';
import { assignRoles, type RoleSpec } from '../../table/roles';
import type { Table } from '../../table/table';
import { squashed } from '../../table/text';
import { msg } from '../../wording/message';

const ON_A_PIPE = {
  pipe_id: { ...PIPE_ROLES.pipe_id, names: 'pipe_id, main_id, link_id, ma ong, 管段编号', vague: 'pipe, link, main' },
  ...LOCATION_ROLES,
};

export const VALVE_ROLES = {
  ...ON_A_PIPE,
  node: { label: msg`Node`, content: 'any', names: 'node, node_id, junction, nut' },
} satisfies Record<string, RoleSpec>;

export const CUSTOMER_ROLES = {
  ...ON_A_PIPE,
  customers: PIPE_ROLES.customers,
  critical: {
    label: msg`Critical`,
    content: 'any',
    names: 'critical, is_critical, priority, sensitive, quan trong, uu tien, 重要',
    vague: 'type, category, class, loai',
  },
} satisfies Record<string, RoleSpec>;

export const ROAD_ROLES = {
  class: {
    label: msg`Class of road`,
    content: 'any',
    names: 'highway, road_class, fclass, road_type, cap duong, loai duong, 道路等级',
    vague: 'class, type, category',
  },
  wkt: LOCATION_ROLES.wkt,
} satisfies Record<string, RoleSpec>;

/** These layers look much like breaks or pipes, so they are recognised by the name of their file or layer. */
export const ASSET_NAMES = {
  valves: /valve|^van|vanne|阀/,
  customers: /customer|meter(?!ed)|premise|khachhang|dongho|用户|水表/,
  roads: /road|street|highway|giaothong|^duong(?!ong)|道路/,
};

export function guessAssetKind(table: Table): keyof typeof ASSET_NAMES | undefined {
  const name = squashed(table.name);
  const shapes = mainKind(table.geometry);
  if (/break|leak|burst|repair|suco/.test(name)) return undefined;
  if (shapes === LINE) {
    const { diameter_mm, material } = assignRoles(table, PIPE_ROLES);
    return ASSET_NAMES.roads.test(name) && !diameter_mm && !material ? 'roads' : undefined;
  }
  const located = shapes === POINT || assignRoles(table, ON_A_PIPE).pipe_id;
  return located ? (['valves', 'customers'] as const).find((kind) => ASSET_NAMES[kind].test(name)) : undefined;
}
