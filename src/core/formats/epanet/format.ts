import type { Format } from '../format';

export const epanet = {
  label: 'EPANET',
  extensions: ['inp'],
  reader: import.meta.env.SSR && (async () => (await import('./read')).readEpanet),
} as const satisfies Format;
