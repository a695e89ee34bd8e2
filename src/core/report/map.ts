import { LIGHT } from '../charts/palette';
import { type Bounds, boundsOf, type Geometry, POINT } from '../geometry/geometry';
import type { ShapeIndex } from '../geometry/shape-index';
import { fixed } from '../wording/numbers';
import { distanceUnit, inDistanceUnit, inLengthUnit, lengthUnit } from '../wording/units';

export interface MapFigure {
  title: string;
  /** The shapes on a plane, in metres if `toScale`. */
  index: ShapeIndex;
  toScale: boolean;
  bounds: Bounds;
  legend: string;
  /** Drawn in this order. One with no label is left out of the legend. */
  pens: { colour: string; width: number; label?: string }[];
  /** Negative to leave a shape out. */
  penOf(shape: number): number;
}

const [MARGIN, FOOT] = [14, 34];
/** Tenths of a point, which keeps the paths short. */
const GRAIN = 10;

const escaped = (text: string) => text.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const label = (text: string, x: number, y: number, more = '') =>
  `<text x="${x}" y="${y}" font-size="7.5" fill="${LIGHT.text}" ${more}>${escaped(text)}</text>`;

function pathOf(
  { shapeStarts, partStarts, kinds, x, y }: Geometry,
  shape: number,
  place: (x: number, y: number) => number[],
): string {
  let path = '';
  for (let part = shapeStarts[shape]; part < shapeStarts[shape + 1]; part++) {
    let [penX, penY] = place(x[partStarts[part]], y[partStarts[part]]);
    path += `M${penX} ${penY}${kinds[shape] === POINT ? 'h1' : ''}`;
    for (let at = partStarts[part] + 1; at < partStarts[part + 1]; at++) {
      const [toX, toY] = place(x[at], y[at]);
      if (at + 1 < partStarts[part + 1] && Math.abs(toX - penX) + Math.abs(toY - penY) < 3) continue;
      path += `L${toX} ${toY}`;
      [penX, penY] = [toX, toY];
    }
  }
  return path;
}

/** A round length of up to a quarter of the width. */
function scaleBar(metresAcross: number, width: number, y: number): string {
  const [most, unit] =
    inDistanceUnit(metresAcross / 4) >= 1
      ? [inDistanceUnit(metresAcross / 4), distanceUnit()]
      : [inLengthUnit(metresAcross / 4), lengthUnit()];
  const decade = 10 ** Math.floor(Math.log10(most));
  const length = decade * ([5, 2, 1].find((step) => step * decade <= most) ?? 1);
  const points = (length / most) * (width / 4);
  return `<rect x="4" y="${y - 14}" width="${points + 8}" height="18" fill="#fff" opacity="0.85"/><path d="M8 ${y - 3}v3h${points}v-3" fill="none" stroke="${LIGHT.text}" stroke-width="0.8"/>${label(`${fixed(length)} ${unit}`, 12, y - 4)}`;
}

/** A vector map with its legend and, where the units are known, a scale and north. */
export function mapSvg(
  { index, toScale, bounds: [west, south, east, north], legend, pens, penOf }: MapFigure,
  width: number,
  whole: number,
): string {
  const height = whole - FOOT;
  const scale = Math.min(
    (width - 2 * MARGIN) / (east - west || 1),
    (height - 2 * MARGIN) / (north - south || 1),
    toScale ? 2 : Infinity,
  );
  const [left, top] = [(west + east - width / scale) / 2, (south + north + height / scale) / 2];
  const place = (x: number, y: number) => [
    Math.round(GRAIN * scale * (x - left)),
    Math.round(GRAIN * scale * (top - y)),
  ];
  const paths = pens.map(() => new Set<string>());
  for (const shape of index.within([left, top - height / scale, left + width / scale, top])) {
    const pen = penOf(shape);
    if (pen < 0) continue;
    const [x0, y0, x1, y1] = boundsOf(index.geometry, shape, shape + 1) as Bounds;
    // A speck becomes a dot, and there is only one to each half point.
    const speck = scale * (x1 - x0 + y1 - y0) < 0.6;
    if (!speck || pens[pen]?.label)
      paths[pen]?.add(
        speck
          ? `M${place(x0, y0)
              .map((at) => at - (at % 5))
              .join(' ')}h1`
          : pathOf(index.geometry, shape, place),
      );
  }
  const weight = Math.min(1, Math.max(0.45, 1.6 * scale ** 0.25));
  const lines = pens.map(({ colour, width: size }, pen) =>
    paths[pen].size
      ? `<path d="${[...paths[pen]].join('')}" stroke="${colour}" stroke-width="${GRAIN * size * weight}"/>`
      : '',
  );
  const listed = pens.filter((pen) => pen.label).slice(0, 8);
  const keys = listed.map(({ colour, label: text = '' }, at) => {
    const x = at * Math.min(78, width / listed.length);
    return `<path d="M${x} ${height + 22}h9" stroke="${colour}" stroke-width="3"/>${label(text, x + 12, height + 24.5)}`;
  });
  const arrow = `<rect x="${width - 24}" y="3" width="20" height="31" fill="#fff" opacity="0.85"/><path d="M${width - 14} 15l5 16l-5 -4l-5 4z" fill="${LIGHT.text}"/>${label('N', width - 14, 12, 'text-anchor="middle"')}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${whole}" viewBox="0 0 ${width} ${whole}">
<clipPath id="frame"><rect width="${width}" height="${height}"/></clipPath>
<g clip-path="url(#frame)"><g transform="scale(${1 / GRAIN})" fill="none" stroke-linecap="round" stroke-linejoin="round">${lines.join('')}</g></g>
<rect x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" fill="none" stroke="${LIGHT.muted}" stroke-width="0.5"/>
${toScale ? scaleBar(width / scale, width, height - 8) + arrow : ''}${label(legend, 0, height + 12)}${keys.join('')}</svg>`;
}
