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
  /** A shape's place in `pens`, or a negative number to leave it out. */
  penOf(shape: number): number;
}

// Sizes are in points unless they say otherwise, and were chosen by judgement for A4.
const MARGIN = 14;
const LEGEND_HEIGHT = 34;
const MOST_KEYS = 8;
const KEY_WIDTH = 78;
/** Points to a metre, so that a few short pipes are not blown up to fill the page. */
const LARGEST_SCALE = 2;
/** Paths are written in whole tenths of a point, which keeps them short. */
const GRAIN = 10;
/** Tenths of a point. A vertex nearer than this to the one before is left out. */
const SHORTEST_STEP = 3;
/** A shape whose width and height add to less than this is drawn as a dot. */
const SPECK = 0.6;
/** Tenths of a point. Dots are put on a grid of this size, so that those that overlap are drawn once. */
const DOT_GRID = 5;

/** The part of the plane that a map shows. */
interface Viewport {
  left: number;
  top: number;
  /** Points for each of the plane's units. */
  scale: number;
  width: number;
  height: number;
}

/** A place on the page, in tenths of a point. */
function onPage({ left, top, scale }: Viewport, x: number, y: number): [number, number] {
  return [Math.round(GRAIN * scale * (x - left)), Math.round(GRAIN * scale * (top - y))];
}

const escaped = (text: string) => text.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const label = (text: string, x: number, y: number, more = '') =>
  `<text x="${x}" y="${y}" font-size="7.5" fill="${LIGHT.text}" ${more}>${escaped(text)}</text>`;

function pathOf({ shapeStarts, partStarts, kinds, x, y }: Geometry, shape: number, viewport: Viewport): string {
  let path = '';
  for (let part = shapeStarts[shape]; part < shapeStarts[shape + 1]; part++) {
    const first = partStarts[part];
    const last = partStarts[part + 1] - 1;
    let [penX, penY] = onPage(viewport, x[first], y[first]);
    path += `M${penX} ${penY}${kinds[shape] === POINT ? 'h1' : ''}`;
    for (let at = first + 1; at <= last; at++) {
      const [toX, toY] = onPage(viewport, x[at], y[at]);
      if (at < last && Math.abs(toX - penX) + Math.abs(toY - penY) < SHORTEST_STEP) continue;
      path += `L${toX} ${toY}`;
      penX = toX;
      penY = toY;
    }
  }
  return path;
}

function dotAt(viewport: Viewport, x: number, y: number): string {
  const snapped = onPage(viewport, x, y).map((at) => at - (at % DOT_GRID));
  return `M${snapped.join(' ')}h1`;
}

/** A bar of a round length, up to a quarter of the map's width. */
function scaleBar(metresAcross: number, width: number, y: number): string {
  const quarter = metresAcross / 4;
  const isLong = inDistanceUnit(quarter) >= 1;
  const most = isLong ? inDistanceUnit(quarter) : inLengthUnit(quarter);
  const unit = isLong ? distanceUnit() : lengthUnit();
  const decade = 10 ** Math.floor(Math.log10(most));
  const length = decade * ([5, 2, 1].find((step) => step * decade <= most) ?? 1);
  const points = (length / most) * (width / 4);
  return `<rect x="4" y="${y - 14}" width="${points + 8}" height="18" fill="#fff" opacity="0.85"/><path d="M8 ${y - 3}v3h${points}v-3" fill="none" stroke="${LIGHT.text}" stroke-width="0.8"/>${label(`${fixed(length)} ${unit}`, 12, y - 4)}`;
}

function northArrow(width: number): string {
  return `<rect x="${width - 24}" y="3" width="20" height="31" fill="#fff" opacity="0.85"/><path d="M${width - 14} 15l5 16l-5 -4l-5 4z" fill="${LIGHT.text}"/>${label('N', width - 14, 12, 'text-anchor="middle"')}`;
}

function viewportOf({ bounds, toScale }: MapFigure, width: number, height: number): Viewport {
  const [west, south, east, north] = bounds;
  const scale = Math.min(
    (width - 2 * MARGIN) / (east - west || 1),
    (height - 2 * MARGIN) / (north - south || 1),
    toScale ? LARGEST_SCALE : Infinity,
  );
  return { left: (west + east - width / scale) / 2, top: (south + north + height / scale) / 2, scale, width, height };
}

/** The shapes in view, as one path for each pen. */
function shapePaths({ index, pens, penOf }: MapFigure, viewport: Viewport): string {
  const { left, top, scale, width, height } = viewport;
  const paths = pens.map(() => new Set<string>());
  for (const shape of index.within([left, top - height / scale, left + width / scale, top])) {
    const pen = penOf(shape);
    if (!pens[pen]) continue;
    const [west, south, east, north] = boundsOf(index.geometry, shape, shape + 1) as Bounds;
    const isSpeck = scale * (east - west + north - south) < SPECK;
    // A pen with no label draws only the background, which needs no specks.
    if (!isSpeck) paths[pen].add(pathOf(index.geometry, shape, viewport));
    else if (pens[pen].label) paths[pen].add(dotAt(viewport, west, south));
  }
  // Lines thin as the map takes in more ground, so that a city does not print as a blot.
  const weight = Math.min(1, Math.max(0.45, 1.6 * scale ** 0.25));
  const elements = pens.map(({ colour, width: size }, pen) => {
    if (paths[pen].size === 0) return '';
    return `<path d="${[...paths[pen]].join('')}" stroke="${colour}" stroke-width="${GRAIN * size * weight}"/>`;
  });
  return elements.join('');
}

function legendOf({ legend, pens }: MapFigure, width: number, top: number): string {
  const listed = pens.filter((pen) => pen.label).slice(0, MOST_KEYS);
  const keys = listed.map(({ colour, label: text = '' }, at) => {
    const x = at * Math.min(KEY_WIDTH, width / listed.length);
    return `<path d="M${x} ${top + 22}h9" stroke="${colour}" stroke-width="3"/>${label(text, x + 12, top + 24.5)}`;
  });
  return label(legend, 0, top + 12) + keys.join('');
}

/** A vector map with its legend and, where the units are known, a scale and north. */
export function mapSvg(map: MapFigure, width: number, fullHeight: number): string {
  const height = fullHeight - LEGEND_HEIGHT;
  const viewport = viewportOf(map, width, height);
  const scaleAndNorth = map.toScale ? scaleBar(width / viewport.scale, width, height - 8) + northArrow(width) : '';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${fullHeight}" viewBox="0 0 ${width} ${fullHeight}">
<clipPath id="frame"><rect width="${width}" height="${height}"/></clipPath>
<g clip-path="url(#frame)"><g transform="scale(${1 / GRAIN})" fill="none" stroke-linecap="round" stroke-linejoin="round">${shapePaths(map, viewport)}</g></g>
<rect x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" fill="none" stroke="${LIGHT.muted}" stroke-width="0.5"/>
${scaleAndNorth}${legendOf(map, width, height)}</svg>`;
}
