import { zipSync } from 'fflate';
import type { Writer } from '../format';
import type { Driver } from '../gdal/driver';
import { writeWithGdal } from '../gdal/write';

/** Stands in for today's date, so that the same export gives the same bytes. */
const FIXED_DATE = '2000-01-01';

export function shapefileWriter(driver: Driver): Writer {
  return async (table) => {
    const flags = ['-lco', 'ENCODING=UTF-8', '-lco', `DBF_DATE_LAST_UPDATE=${FIXED_DATE}`];
    const files = await writeWithGdal(table, driver, `${table.name}.shp`, flags);
    const entries = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
    return zipSync(entries, { level: 1, mtime: `${FIXED_DATE}T12:00:00` });
  };
}
