import { distinctNames } from '../../table/table';
import type { Writer } from '../format';
import type { Driver } from '../gdal/driver';
import { writeWithGdal } from '../gdal/write';

export function geoPackageWriter(driver: Driver): Writer {
  return async (table) => {
    // The source may have columns of its own called "fid" or "geom".
    const [fid, shape] = distinctNames([...table.columns.map(({ name }) => name), 'fid', 'geom']).slice(-2);
    const layer = ['-nln', table.name, '-lco', `FID=${fid}`, '-lco', `GEOMETRY_NAME=${shape}`];
    const oneTransaction = ['-gt', 'unlimited'];
    const [{ bytes }] = await writeWithGdal(table, driver, 'layer.gpkg', [...layer, ...oneTransaction]);
    return bytes;
  };
}
