import { InputError } from '../../errors';
import { type Geometry, LINE, POINT } from '../../geometry/geometry';
import { msg } from '../../wording/message';
import type { Writer } from '../format';
import { attributesOf } from '../typed-cells';
import { escaped } from './entities';

const UNCLASSED_COLOUR = '#888888';
/** The most attributes that a placemark's popup shows. Chosen by judgement. */
const POPUP_ROWS = 14;

function tagOf(kind: number): string {
  if (kind === POINT) return 'Point';
  return kind === LINE ? 'LineString' : 'LinearRing';
}

function kmlShape({ kinds, shapeStarts, partStarts, x, y }: Geometry, shape: number): string {
  const parts = Array.from(partStarts.subarray(shapeStarts[shape], shapeStarts[shape + 1]), (first, part) => {
    const positions = Array.from(
      x.subarray(first, partStarts[shapeStarts[shape] + part + 1]),
      (east, at) => `${east},${y[first + at]}`,
    );
    const tag = tagOf(kinds[shape]);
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
  const riskClass = attributes.find(({ name }) => name === 'risk_class');
  const styles = [UNCLASSED_COLOUR, ...classColours].map((colour, at) => {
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
      .slice(0, POPUP_ROWS)
      .map(({ name, at }) => `<tr><th>${escaped(name)}</th><td>${escaped(at(row))}</td></tr>`);
    const data = filled.map(({ name, at }) => `<SimpleData name="${escaped(name)}">${escaped(at(row))}</SimpleData>`);
    const style = Number(riskClass?.at(row)) <= classColours.length ? Number(riskClass?.at(row)) : 0;
    const title = String(attributes[0].at(row) ?? '').replace(/[<>]/g, ' ');
    const elements = [
      `<name>${escaped(title)}</name>`,
      `<description>${escaped(`<table>${popup.join('')}</table>`)}</description>`,
      `<styleUrl>#class${style}</styleUrl>`,
      `<ExtendedData><SchemaData schemaUrl="#columns">${data.join('')}</SchemaData></ExtendedData>`,
      geometry ? kmlShape(geometry, row) : '',
    ];
    return `<Placemark>${elements.join('')}</Placemark>\n`;
  });
  const head = `<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>${escaped(table.name)}</name>\n${styles.join('\n')}\n<Schema name="${escaped(table.name)}" id="columns">${fields.join('')}</Schema>\n`;
  return Buffer.concat([head, ...placemarks, '</Document></kml>\n'].map((text) => Buffer.from(text)));
};
