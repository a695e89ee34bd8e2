import { type Folder, kmlWithFolders, type Root } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import type { Feature } from 'geojson';
import { InputError } from '../../errors';

import { WGS84 } from '../../table/table';
import { msg } from '../../wording/message';
import { decodeText } from '../decode';
import { type Layer, type Reader, stemOf } from '../format';
import { featureTable } from '../geojson/read';
import { unzip } from '../zip';
import { unescaped } from './entities';

/** The properties that togeojson makes from a placemark's style, which are not the user's data. */
const STYLING = /^(styleUrl|styleHash|styleMapHash|stroke|fill|icon|label|@)(-.*|geometry-type)?$/;
const TABLE_ROW = /<tr[^>]*>\s*<t[dh][^>]*>([^<]*)<\/t[dh]>\s*<td[^>]*>([^<]*)<\/td>\s*<\/tr>/gi;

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

export const readKml: Reader = ({ file }, { encoding }) => {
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
