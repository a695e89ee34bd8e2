import { couldBeLongitude, LOCATION_ROLES } from '../../table/location';
import { holdsLabels, holdsNetworkDates, holdsRecordIds, holdsSizes } from '../../table/plausible';
import { sampleCells } from '../../table/profile';
import type { RoleSpec } from '../../table/roles';
import type { Column } from '../../table/table';
import { anyWordOf } from '../../table/vocabulary';
import { msg } from '../../wording/message';
import { WIDEST } from './sizes';

export { CLEAR_NAME_SCORE } from '../../table/header-names';

const saysLeak = anyWordOf('leak');

/** Where some reports are called leaks, the others may not be. Where none is, they are the symptoms of breaks. */
function namesLeaks(column: Column): boolean {
  return sampleCells(column).some(saysLeak);
}

/** The roles that a pipe register and a list of breaks can both have. */
const SHARED = {
  material: { label: msg`Material`, content: 'any', headers: ['material'], plausible: holdsLabels },
  diameter_mm: {
    label: msg`Diameter`,
    content: 'number',
    headers: ['diameter'],
    unitsInCells: true,
    plausible: (column) => holdsSizes(column, WIDEST),
  },
  status: { label: msg`Status`, content: 'any', headers: ['status'], plausible: holdsLabels },
} satisfies Record<string, RoleSpec>;

export const PIPE_ROLES = {
  pipe_id: { label: msg`Pipe id`, content: 'any', headers: ['pipe_id', 'register_id'] },
  dma: { label: msg`DMA or zone`, content: 'any', headers: ['dma'] },
  ...SHARED,
  length_m: {
    label: msg`Length`,
    content: 'number',
    headers: ['length'],
    unitsInCells: true,
    plausible: (column, { table }) => holdsSizes(column) && !couldBeLongitude(column, table),
  },
  installed: { label: msg`Installed`, content: 'date', headers: ['installed'], plausible: holdsNetworkDates },
  retired: { label: msg`Retired`, content: 'date', headers: ['retired'] },
  street: { label: msg`Street`, content: 'any', headers: ['street'] },
  function: { label: msg`Main or service`, content: 'any', headers: ['function'] },
  criticality: { label: msg`Criticality`, content: 'any', headers: ['criticality'] },
  customers: { label: msg`Customers`, content: 'number', headers: ['customers'] },
  from_node: { label: msg`From node`, content: 'any', headers: ['from_node', 'node_position'] },
  to_node: { label: msg`To node`, content: 'any', headers: ['to_node', 'node_position'] },
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export const BREAK_ROLES = {
  pipe_id: { label: msg`Pipe id`, content: 'any', headers: ['pipe_id', 'broken_pipe'] },
  date: { label: msg`Date`, content: 'date', headers: ['break_date'], plausible: holdsNetworkDates },
  record_id: { label: msg`Record id`, content: 'any', headers: ['break_id'], plausible: holdsRecordIds },
  cause: { label: msg`Cause`, content: 'any', headers: ['cause'] },
  type: { label: msg`Main or service`, content: 'any', headers: ['break_type'] },
  problem: { label: msg`What was reported`, content: 'any', headers: ['problem'], plausible: namesLeaks },
  ...SHARED,
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export const AREA_ROLES = {
  dma: { label: msg`Name`, content: 'any', headers: ['dma', 'area_name'] },
  wkt: LOCATION_ROLES.wkt,
} satisfies Record<string, RoleSpec>;

export const LABELLED_ROLES = {
  target: { label: msg`Outcome (0 or 1)`, content: 'any', headers: ['target'] },
  pipe_id: PIPE_ROLES.pipe_id,
  ...LOCATION_ROLES,
} satisfies Record<string, RoleSpec>;

export type PipeRole = keyof typeof PIPE_ROLES;
export type BreakRole = keyof typeof BREAK_ROLES;
