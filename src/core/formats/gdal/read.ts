import { LINE, POINT, POLYGON } from '../../geometry/geometry';
import { asText, type Column, distinctNames, tableOf } from '../../table/table';
import { tidy } from '../../table/text';
import { msg } from '../../wording/message';

import { decodeBytes, detectEncoding, recodedColumn } from '../decode';
import { type Layer, type Reader, stemOf } from '../format';
import { type LayerPart, withOpened } from './dataset';
import type { Driver } from './driver';
import type { DatasetInfo, LayerInfo } from './engine';
import { readLayerPart, startGdal } from './tasks';

/** From this size, one thread reads the attributes while another reads and reprojects the shapes. */
const TWO_THREADS_FROM_BYTES = 8 * 2 ** 20;
/** The name under which a query returns the feature id. */
const FID_COPY = 'mainstay_fid';

function shapeKindOf({ geometryFields }: LayerInfo): number | undefined {
  const type = geometryFields[0]?.type ?? '';
  if (/polygon|surface/i.test(type)) return POLYGON;
  if (/line|curve|circular/i.test(type)) return LINE;
  return /point/i.test(type) ? POINT : undefined;
}

/** What the .cpg file or the table's header declares. The header's "ANSI" declares nothing, and GDAL gives it as Latin-1. */
function declaredEncoding({ metadata }: LayerInfo): string | undefined {
  const { ENCODING_FROM_CPG, ENCODING_FROM_LDID } = metadata?.SHAPEFILE ?? {};
  const declared = ENCODING_FROM_CPG ?? (ENCODING_FROM_LDID === 'ISO-8859-1' ? undefined : ENCODING_FROM_LDID);
  return (
    declared
      // Notepad starts a .cpg file with a byte-order mark.
      ?.replace(/[^ -~]/g, '')
      .trim()
      .replace(/^(ANSI|OEM) /i, 'cp')
      .replace(/^(CP)?65001$/i, 'utf-8')
      .replace(/^system$/i, '') || undefined
  );
}

/** The encoding of the text that GDAL passes on, or undefined if it has to be detected. */
function textEncoding(driver: Driver, layer: LayerInfo, chosen: string | undefined): string | undefined {
  if (driver.encoding === 'declared') return chosen ?? declaredEncoding(layer);
  return driver.encoding === 'detected' ? undefined : 'utf-8';
}

/** Decodes names and cells that hold one character for each byte. Only those outside ASCII need the work. */
function decodeColumns(columns: Column[], encoding: string | undefined): Column[] {
  const nonAsciiIn = (column: Column) =>
    [column.name, ...(column.kind === 'text' ? column.values : [])].filter((text) => /[^ -~]/.test(text));
  const nonAscii = [...new Set(columns.flatMap(nonAsciiIn))];
  const bytes = nonAscii.map((text) => Buffer.from(text, 'latin1'));
  const chosen = encoding ?? (bytes.length > 0 ? detectEncoding(Buffer.from(nonAscii.join('\n'), 'latin1')) : 'ascii');
  // A field cut short may end within a letter.
  const decoded = new Map(nonAscii.map((text, at) => [text, decodeBytes(bytes[at], chosen).replace(/\ufffd$/, '')]));
  const decode = (text: string) => decoded.get(text) ?? text;
  return columns.map((column) => {
    const name = decode(column.name);
    return column.kind === 'text' ? { ...column, name, values: column.values.map(decode) } : { ...column, name };
  });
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

/**
 * The ogr2ogr flags that select a layer, with or without its shapes. The user sees the feature id as a column, and
 * breaks may refer to it, but a plain conversion leaves it behind. So a layer that has one is read by a query.
 */
function selectionOf(
  { name, fidColumnName, fields, geometryFields }: LayerInfo,
  { sqlite }: Driver,
  withShapes: boolean,
): string[] {
  const shapeFlags = withShapes ? [] : ['-nlt', 'NONE'];
  if (!fidColumnName) return [...shapeFlags, name];
  const quoted = (word: string) => `"${word.replaceAll('"', sqlite ? '""' : '\\"')}"`;
  // In SQLite, "*" would take the shapes too.
  const listFields = sqlite && !withShapes && geometryFields.length > 0;
  const columns = listFields ? fields.map((field) => quoted(field.name)) : ['*'];
  const fid = sqlite ? `${quoted(fidColumnName)} + 0` : 'FID';
  return [...shapeFlags, '-sql', `SELECT ${[...columns, fid].join(', ')} AS ${FID_COPY} FROM ${quoted(name)}`];
}

/** Gives the feature id its own name back, and makes all the names distinct. */
function withFinalNames(columns: Column[], { fidColumnName }: LayerInfo): Column[] {
  const names = distinctNames(columns.map(({ name }) => (name === FID_COPY ? (fidColumnName as string) : tidy(name))));
  return columns.map((column, at) => ({ ...column, name: names[at] }));
}

/** The reader for a format that one of GDAL's drivers opens. */
export function gdalReader(driver: Driver): Reader {
  return async ({ name, file, companions }, { encoding, runner: opener }) => {
    const source = { name, files: [file, ...companions], driver };
    const large = source.files.reduce((size, { bytes }) => size + bytes.length, 0) >= TWO_THREADS_FROM_BYTES;
    await opener.map(startGdal, large ? [null, null] : [null], msg`Opening ${name}`);
    const info = await withOpened(source, (gdal, dataset) => gdal.info(dataset));

    const partsOf = (layer: LayerInfo): LayerPart[] => {
      if (!large || layer.geometryFields.length === 0) return [{ source, selection: selectionOf(layer, driver, true) }];
      const attributes = { source, selection: selectionOf(layer, driver, false) };
      const shapes = { source, selection: ['-select', '', layer.name], reproject: true };
      return [attributes, shapes];
    };

    return info.layers.map((layer): Layer => {
      const layerName = driver.singleLayer ? stemOf(name) : layer.name;
      return {
        name: layerName,
        shapeKind: shapeKindOf(layer),
        async load(runner) {
          const parts = await runner.map(readLayerPart, partsOf(layer), msg`Reading ${name}`);
          const { rowCount, columns: raw } = parts[0];
          const { geometry, crs, inWgs84 } = parts[parts.length - 1];
          const decoded = decodeColumns(raw, textEncoding(driver, layer, encoding));
          const fontEncoding = driver.encoding === 'declared' ? undefined : encoding;
          const columns = decoded.map((column) => recodedColumn(described(column, layer, info), fontEncoding));
          return { ...tableOf(layerName, name, rowCount, withFinalNames(columns, layer), geometry), crs, inWgs84 };
        },
      };
    });
  };
}
