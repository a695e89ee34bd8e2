import type { Format } from '../format';

export const geojson = {
  label: 'GeoJSON',
  extensions: ['geojson', 'json'],
  reader: import.meta.env.SSR && (async () => (await import('./read')).readGeoJson),
  export: {
    extension: 'geojson',
    aliases: ['json'],
    label: 'GeoJSON',
    position: 3,
    writer: import.meta.env.SSR && (async () => (await import('./write')).writeGeoJson),
  },
} as const satisfies Format;
