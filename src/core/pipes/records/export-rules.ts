import type { ExportRules } from '../../import/updates/rules';
import { BREAK_ROLES, PIPE_ROLES } from './roles';

export const PIPE_EXPORTS: ExportRules = {
  roles: PIPE_ROLES,
  form: 'register',
  idRoles: ['pipe_id'],
  identityRoles: ['length_m', 'installed'],
  onlyRolesMatter: true,
};

export const BREAK_EXPORTS: ExportRules = {
  roles: BREAK_ROLES,
  form: 'log',
  idRoles: ['record_id'],
  identityRoles: ['date', 'pipe_id'],
  identityIsUnique: true,
  onlyRolesMatter: true,
};
