import type { Format } from '../format';

export const kml = {
  label: 'KML',
  extensions: ['kml', 'kmz'],
  reader: import.meta.env.SSR && (async () => (await import('./read')).readKml),
  export: {
    extension: 'kml',
    label: 'KML',
    position: 6,
    wgs84Only: true,
    writer: import.meta.env.SSR && (async () => (await import('./write')).writeKml),
  },
} as const satisfies Format;
