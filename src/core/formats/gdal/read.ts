import { LINE, POINT, POLYGON } from '../../geometry/geometry';
import { asText, type Column, distinctNames, tableOf } from '../../table/table';
import { tidy } from '../../table/text';
import { msg } from '../../wording/message';
import { datasetName } from '../datasets';
import { decodeBytes, detectEncoding, withEncoding } from '../decode';
import { extensionOf, type Layer, type Reader, stemOf } from '../format';
import { DRIVERS, type Driver, SHAPEFILE, withOpened } from './dataset';
import type { DatasetInfo, LayerInfo } from './engine';
import { readLayerPart, startGdal } from './tasks';

/** From this size, one thread reads the attributes while another reads and reprojects the shapes. */
const SHARED_FROM_BYTES = 8 * 2 ** 20;
const FID_COPY = 'mainstay_fid';

function shapeKindOf({ geometryFields }: LayerInfo): number | undefined {
  const type = geometryFields[0]?.type ?? '';
  return /polygon|surface/i.test(type)
    ? POLYGON
    : /line|curve|circular/i.test(type)
      ? LINE
      : /point/i.test(type)
        ? POINT
        : undefined;
}

/** What the .cpg file or the table's header declares. The header's "ANSI" declares nothing, and GDAL gives it as Latin-1. */
function declaredEncoding({ metadata }: LayerInfo): string | undefined {
  const { ENCODING_FROM_CPG, ENCODING_FROM_LDID } = metadata?.SHAPEFILE ?? {};
  const declared = ENCODING_FROM_CPG ?? (ENCODING_FROM_LDID === 'ISO-8859-1' ? undefined : ENCODING_FROM_LDID);
  return (
    declared
      ?.replace(/^(ANSI|OEM) /i, 'cp')
      .replace(/^(CP)?65001$/i, 'utf-8')
      .replace(/^system$/i, '') || undefined
  );
}

function decodeColumns(columns: Column[], encoding: string | undefined): Column[] {
  const foreign = [
    ...new Set(
      columns.flatMap((column) =>
        [column.name, ...(column.kind === 'text' ? column.values : [])].filter((text) => /[^ -~]/.test(text)),
      ),
    ),
  ];
  const bytes = foreign.map((text) => Buffer.from(text, 'latin1'));
  const chosen = encoding ?? (bytes.length > 0 ? detectEncoding(Buffer.from(foreign.join('\n'), 'latin1')) : 'ascii');
  // A field cut short may end within a letter.
  const decoded = new Map(foreign.map((text, at) => [text, decodeBytes(bytes[at], chosen).replace(/\ufffd$/, '')]));
  const decode = (text: string) => decoded.get(text) ?? text;
  return columns.map(
    (column) =>
      ({
        ...column,
        name: tidy(decode(column.name)),
        ...(column.kind === 'text' && { values: column.values.map(decode) }),
      }) as Column,
  );
}

/** Shows a coded field by its descriptions, as a GIS does. */
function described(column: Column, layer: LayerInfo, { domains }: DatasetInfo): Column {
  const descriptions = domains?.[layer.fields.find(({ name }) => name === column.name)?.domainName ?? '']?.codedValues;
  if (!descriptions) return column;
  const text = asText(column);
  return {
    ...text,
    values: text.values.map((code) => (Object.hasOwn(descriptions, code) && descriptions[code]) || code),
  };
}

/** The feature id is a column to the user, and breaks may refer to it, but a plain conversion leaves it behind. */
function selectionOf(
  { name, fidColumnName, fields, geometryFields }: LayerInfo,
  driver: Driver,
  shapes: boolean,
): string[] {
  const bare = shapes ? [] : ['-nlt', 'NONE'];
  if (!fidColumnName) return [...bare, name];
  const quoted = (word: string) => `"${word.replaceAll('"', driver.name === 'GPKG' ? '""' : '\\"')}"`;
  const columns =
    shapes || driver.name !== 'GPKG' || geometryFields.length === 0 ? ['*'] : fields.map((field) => quoted(field.name));
  const fid = driver.name === 'GPKG' ? `${quoted(fidColumnName)} + 0` : 'FID';
  return [...bare, '-sql', `SELECT ${[...columns, fid].join(', ')} AS ${FID_COPY} FROM ${quoted(name)}`];
}

export const readWithGdal: Reader = async (file, companions, { encoding, runner: opener }) => {
  const files = [file, ...companions];
  const name = datasetName(files);
  const driver = DRIVERS[extensionOf(name)];
  const stage = msg`Reading ${name}`;
  const large = files.reduce((size, { bytes }) => size + bytes.length, 0) >= SHARED_FROM_BYTES;
  await opener.map(startGdal, large ? [null, null] : [null], msg`Opening ${name}`);
  const info = await withOpened(files, (gdal, dataset) => gdal.info(dataset));
  return info.layers.map((layer): Layer => {
    const layerName = driver.rawText ? stemOf(name) : layer.name;
    return {
      name: layerName,
      shapeKind: shapeKindOf(layer),
      async load(runner) {
        const split = large && layer.geometryFields.length > 0;
        const shapes = { files, selection: ['-select', '', layer.name], reproject: true };
        const parts = split
          ? [{ files, selection: selectionOf(layer, driver, false) }, shapes]
          : [{ files, selection: selectionOf(layer, driver, true) }];
        const read = await runner.map(readLayerPart, parts, stage);
        const { rowCount, columns: raw } = read[0];
        const { geometry, crs, inWgs84 } = read[read.length - 1];
        const textEncoding =
          driver === SHAPEFILE ? (encoding ?? declaredEncoding(layer)) : driver.rawText ? undefined : 'utf-8';
        const columns = decodeColumns(raw, textEncoding).map((column) => described(column, layer, info));
        const names = distinctNames(
          columns.map((column) => (column.name === FID_COPY ? (layer.fidColumnName as string) : column.name)),
        );
        const table = {
          ...tableOf(
            layerName,
            name,
            rowCount,
            columns.map((column, at) => ({ ...column, name: names[at] })),
            geometry,
          ),
          crs,
          inWgs84,
        };
        return driver === SHAPEFILE ? table : withEncoding(table, encoding);
      },
    };
  });
};
