import type { Format } from '../format';

export const csv = {
  label: 'CSV',
  extensions: ['csv', 'tsv', 'txt', 'tab', 'dat', 'rdb'],
  reader: import.meta.env.SSR && (async () => (await import('./read')).readCsv),
  export: {
    extension: 'csv',
    label: 'CSV',
    position: 1,
    writer: import.meta.env.SSR && (async () => (await import('./write')).writeCsv),
  },
} as const satisfies Format;
