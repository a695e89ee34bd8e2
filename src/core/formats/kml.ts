import { type Folder, kmlWithFolders, type Root } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import type { Feature } from 'geojson';
import { InputError } from '../errors';
import { type Geometry, LINE, POINT } from '../geometry/geometry';
import { WGS84 } from '../table/table';
import { msg } from '../wording/message';
import { decodeText } from './decode';
import { type Layer, type Reader, stemOf, type Writer } from './format';
import { featureTable } from './geojson';
import { attributesOf } from './typed-cells';
import { unzip } from './zip';

const STYLING = /^(styleUrl|styleHash|styleMapHash|stroke|fill|icon|label|@)(-.*|geometry-type)?$/;
const TABLE_ROW = /<tr[^>]*>\s*<t[dh][^>]*>([^<]*)<\/t[dh]>\s*<td[^>]*>([^<]*)<\/td>\s*<\/tr>/gi;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: unknown) =>
  String(text)
    .replace(/[&<>"]/g, (mark) => ENTITIES[mark])
    .replace(/(?![\t\n\r])\p{Cc}/gu, ' ');
const unescaped = (html: string) =>
  Object.entries(ENTITIES).reduceRight((text, [mark, entity]) => text.replaceAll(entity, mark), html.trim());

/** ArcGIS writes a feature's attributes only as a table in its description. */
function withAttributes(feature: Feature): Feature {
  const { name, description, ...others } = feature.properties ?? {};
  const html: string = description?.value ?? description ?? '';
  const rows = Array.from(String(html).matchAll(TABLE_ROW), ([, key, value]) => [unescaped(key), unescaped(value)]);
  const data = Object.entries(others).filter(([key]) => !STYLING.test(key));
  const properties = Object.fromEntries([
    ['Name', name],
    ...(rows.length > 0 || html === '' ? rows : [['description', html]]),
    ...data,
  ]);
  return { type: 'Feature', geometry: feature.geometry, properties };
}

/** A layer for each folder that holds placemarks, as a GIS shows them. */
function foldersOf({ children }: Root | Folder, name: string): { name: string; features: Feature[] }[] {
  const features = children.filter((child) => child.type === 'Feature') as Feature[];
  const inner = children.flatMap((child) =>
    child.type === 'folder' ? foldersOf(child, String(child.meta.name ?? name)) : [],
  );
  return features.length > 0 ? [{ name, features }, ...inner] : inner;
}

export const readKml: Reader = (file, _companions, { encoding }) => {
  const source = /\.kmz$/i.test(file.name) ? unzip(file, (entry) => /\.kml$/i.test(entry))[0] : file;
  if (!source) return [];
  const text = decodeText(source, encoding);
  try {
    const document = new DOMParser({ onError: () => {} }).parseFromString(text.trimStart(), 'text/xml');
    const title = Array.from(document.getElementsByTagName('Document')[0]?.childNodes ?? []).find(
      ({ nodeName }) => nodeName === 'name',
    )?.textContent;
    return foldersOf(kmlWithFolders(document, { skipNullGeometry: false }), title?.trim() || stemOf(file.name)).map(
      ({ name, features }): Layer => ({
        name,
        load: async () => ({ ...featureTable(name, file.name, features.map(withAttributes)), crs: WGS84 }),
      }),
    );
  } catch (error) {
    throw new InputError(msg`${file.name} is not valid KML (${(error as Error).message}). Export it again.`);
  }
};

function kmlShape({ kinds, shapeStarts, partStarts, x, y }: Geometry, shape: number): string {
  const parts = Array.from(partStarts.subarray(shapeStarts[shape], shapeStarts[shape + 1]), (first, part) => {
    const positions = Array.from(
      x.subarray(first, partStarts[shapeStarts[shape] + part + 1]),
      (east, at) => `${east},${y[first + at]}`,
    );
    const tag = kinds[shape] === POINT ? 'Point' : kinds[shape] === LINE ? 'LineString' : 'LinearRing';
    return `<${tag}><coordinates>${positions.join(' ')}</coordinates></${tag}>`;
  });
  return parts.length > 1 ? `<MultiGeometry>${parts.join('')}</MultiGeometry>` : (parts[0] ?? '');
}

/**
 * Google Earth shows a placemark's data as HTML. So the popup is made to show only the description, in which the
 * values are escaped twice, and the data stays exact for a GIS to read.
 */
export const writeKml: Writer = (table, { classColours = [] }) => {
  const { geometry } = table;
  if (geometry && !geometry.geographic)
    throw new InputError(
      msg`KML is always in WGS84, and these shapes have no coordinate system. Say which they are in, or export another format.`,
    );
  const attributes = attributesOf(table);
  const level = attributes.find(({ name }) => name === 'risk_class');
  const styles = ['#888888', ...classColours].map((colour, at) => {
    const abgr = colour.replace(/#(..)(..)(..)/, 'ff$3$2$1');
    return `<Style id="class${at}"><LineStyle><color>${abgr}</color><width>${2 + at / 2}</width></LineStyle><BalloonStyle><text>$[description]</text></BalloonStyle></Style>`;
  });
  const kindOf = ({ at }: (typeof attributes)[number]) =>
    table.lines.some((_, row) => typeof at(row) === 'string') ? 'string' : 'double';
  const fields = attributes.map(
    (attribute) => `<SimpleField name="${escaped(attribute.name)}" type="${kindOf(attribute)}"/>`,
  );
  const placemarks = Array.from(table.lines, (_, row) => {
    const filled = attributes.filter(({ at }) => at(row) !== null);
    const popup = filled
      .slice(0, 14)
      .map(({ name, at }) => `<tr><th>${escaped(name)}</th><td>${escaped(at(row))}</td></tr>`);
    const data = filled.map(({ name, at }) => `<SimpleData name="${escaped(name)}">${escaped(at(row))}</SimpleData>`);
    const style = Number(level?.at(row)) <= classColours.length ? Number(level?.at(row)) : 0;
    return `<Placemark><name>${escaped(String(attributes[0].at(row) ?? '').replace(/[<>]/g, ' '))}</name><description>${escaped(`<table>${popup.join('')}</table>`)}</description><styleUrl>#class${style}</styleUrl><ExtendedData><SchemaData schemaUrl="#columns">${data.join('')}</SchemaData></ExtendedData>${geometry ? kmlShape(geometry, row) : ''}</Placemark>\n`;
  });
  const head = `<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>${escaped(table.name)}</name>\n${styles.join('\n')}\n<Schema name="${escaped(table.name)}" id="columns">${fields.join('')}</Schema>\n`;
  return Buffer.concat([head, ...placemarks, '</Document></kml>\n'].map((text) => Buffer.from(text)));
};
