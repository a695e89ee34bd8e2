import type { Layer } from 'leaflet';
import * as leaflet from 'leaflet';
import { leafletRasterLayer, PMTiles, TileType } from 'pmtiles';
import { request } from '../api/client';
import { MAX_ZOOM } from './shapes';

/** A layer for a PMTiles file kept in the project, of vector tiles in the Protomaps scheme or of images. */
export async function basemapLayer(project: string, blob: string, dark: boolean): Promise<Layer> {
  const tiles = new PMTiles({
    getKey: () => blob,
    getBytes: async (start, length) => {
      const response = await request(`blobs/${project}/${blob}?start=${start}&length=${length}`);
      return { data: await response.arrayBuffer() };
    },
  });
  const { tileType, maxZoom, minZoom } = await tiles.getHeader();
  // Both plug-ins expect Leaflet as a global.
  Object.assign(window, { L: leaflet });
  if (tileType !== TileType.Mvt) {
    return leafletRasterLayer(tiles, {
      maxNativeZoom: maxZoom,
      minNativeZoom: minZoom,
      maxZoom: MAX_ZOOM,
      opacity: 0.55,
    });
  }
  const { leafletLayer } = await import('protomaps-leaflet');
  return leafletLayer({
    url: tiles as never,
    flavor: dark ? 'black' : 'white',
    maxDataZoom: maxZoom,
    maxZoom: MAX_ZOOM,
  }) as unknown as Layer;
}
