import { InputError } from '../../errors';
import type { Geometry } from '../../geometry/geometry';
import { cellText } from '../../table/table';
import { msg, quoted } from '../../wording/message';
import { GdalError, loadGdal } from './engine';
import { readFeatures } from './features';

export interface CrsEntry {
  code: string;
  name: string;
  area: string;
}

/** Converts shapes to another system, with any datum shift that the EPSG registry gives. Points that cannot be reprojected come back infinite. */
export async function reproject(geometry: Geometry, from: string, to: string): Promise<Geometry> {
  try {
    return { ...geometry, ...(await loadGdal()).transform(geometry.x, geometry.y, from, to) };
  } catch (error) {
    if (!(error instanceof GdalError)) throw error;
    throw new InputError(
      msg`${quoted([from])} is not a coordinate system that can be converted (${error.message}). Give its EPSG code, such as EPSG:9210.`,
    );
  }
}

const LISTING = `SELECT c.code || '' AS code, c.name, MIN(e.name) AS area FROM crs_view c
  JOIN usage u ON u.object_auth_name = c.auth_name AND u.object_code = c.code AND u.object_table_name = c.table_name
  JOIN extent e ON e.auth_name = u.extent_auth_name AND e.code = u.extent_code
  WHERE c.auth_name = 'EPSG' AND c.deprecated = 0 AND c.type IN ('projected', 'geographic 2D') GROUP BY c.code`;

/** The EPSG systems, from the registry that comes with GDAL. */
export async function listCrs(): Promise<CrsEntry[]> {
  const gdal = await loadGdal();
  const { rowCount, columns } = gdal.withDataset('/usr/share/proj/proj.db', 'SQLite', [], (dataset) =>
    readFeatures(gdal, dataset, 'proj.db', ['-sql', LISTING], () => {}),
  );
  return Array.from({ length: rowCount }, (_, row) => {
    const [code, name, area] = columns.map((column) => Buffer.from(cellText(column, row), 'latin1').toString());
    return { code: `EPSG:${code}`, name, area };
  });
}
