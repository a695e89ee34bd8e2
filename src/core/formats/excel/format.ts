import { msg } from '../../wording/message';
import type { Format } from '../format';

export const excel = {
  label: 'Excel',
  extensions: ['xlsx', 'xlsm', 'xls', 'ods'],
  reader: import.meta.env.SSR && (async () => (await import('./read')).readSpreadsheet),
  export: {
    extension: 'xlsx',
    label: msg`Excel workbook`,
    position: 2,
    writer: import.meta.env.SSR && (async () => (await import('./write')).writeXlsx),
  },
} as const satisfies Format;
