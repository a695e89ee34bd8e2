import { isoDate } from '../calendar';
import type { InputFile } from '../formats/format';
import { writeTable } from '../formats/registry';
import { type Geometry, GeometryBuilder, LINE, POLYGON } from '../geometry/geometry';
import { metresPerDegree } from '../geometry/measure';
import { Random } from '../numeric/random';
import { PIPE_BRIDGE } from '../structures/structure';
import { columnOf, type Table, tableOf } from '../table/table';
import { bridgeSurveys, pastWorks, SURVEYED_MODES } from './assets';
import { climate } from './climate';
import { inflows } from './meters';
import type { TownPipe } from './network';
import { waterSamples } from './samples';
import type { Point } from './streets';
import { generateTown, type Town, type TownOptions } from './town';
import { LAST_YEAR } from './years';

const GO_VAP: Point = [106.665, 10.838];
const SCALE = metresPerDegree(GO_VAP[1]);
// These two were chosen by judgement.
/** A pipe is labelled as broken if it broke in this many last years. */
const LABEL_YEARS = 8;
/** The shares of the unbroken pipes that are kept. */
const UNBROKEN_KEPT = { service: 0.06, main: 0.35 };
const README = `This town is synthetic. Its streets, pipes and records were made by a seeded random generator and placed in
Gò Vấp, Ho Chi Minh City. They describe no real network, and no accuracy measured on them means anything.
`;

const toPlaces = (value: number, places: number) => Number(value.toFixed(places));
const degrees = (point: Point) =>
  point.map((metres, axis) => toPlaces(GO_VAP[axis] + metres / SCALE[axis], 7)) as Point;

function geometryOf(kind: number, paths: Point[][]): Geometry {
  const builder = new GeometryBuilder();
  for (const path of paths) {
    for (const point of path) builder.vertex(...degrees(point));
    builder.endPart(kind);
    builder.endShape();
  }
  return builder.finish(true);
}

function tableFrom<Item>(
  name: string,
  items: Item[],
  columns: Record<string, (item: Item) => unknown>,
  shape?: { kind: number; of(item: Item): Point[] },
): Table {
  return tableOf(
    name,
    name,
    items.length,
    Object.entries(columns).map(([header, cell]) => columnOf(header, items.map(cell))),
    shape && geometryOf(shape.kind, items.map(shape.of)),
  );
}

/**
 * The table of Phạm Thị Minh Lành and others (2020): eight inputs as of a date, and F for "broke since". Only some of the
 * unbroken pipes are kept.
 */
function labelledTable({ pipes, breaks }: Town, seed: number): Table {
  const year = LAST_YEAR + 1 - LABEL_YEARS;
  const prior = new Map<TownPipe, number>();
  const broke = new Set<TownPipe>();
  for (const { pipe, date } of breaks) {
    if (date >= String(year)) broke.add(pipe);
    else prior.set(pipe, (prior.get(pipe) ?? 0) + 1);
  }
  const random = new Random(seed);
  const rows = pipes.filter((pipe) => {
    if (pipe.installed >= year) return false;
    if (broke.has(pipe)) return true;
    return random.next() < UNBROKEN_KEPT[pipe.service ? 'service' : 'main'];
  });
  return tableFrom(
    'labelled',
    rows,
    {
      pipe_id: ({ id }) => id,
      A: ({ installed }) => year - installed,
      N0: ({ connections }) => connections,
      Mat: ({ material }) => material,
      D: ({ diameter }) => diameter,
      L: ({ length }) => length,
      R: ({ soil }) => soil,
      Prior: (pipe) => prior.get(pipe) ?? 0,
      RD: ({ feeder }) => feeder,
      F: (pipe) => Number(broke.has(pipe)),
    },
    { kind: LINE, of: ({ path }) => path },
  );
}

export function townTables(options: TownOptions): Record<string, Table> {
  const town = generateTown(options);
  const days = climate(options.seed);
  const metered = inflows(town, days, options.seed);
  return {
    'pipes.geojson': tableFrom(
      'synthetic_pipes',
      town.pipes,
      {
        pipe_id: ({ id }) => id,
        dma: ({ dma }) => dma,
        street: ({ street }) => street,
        function: ({ service }) => (service ? 'service' : 'main'),
        material: ({ material }) => material,
        diameter_mm: ({ diameter }) => diameter,
        length_m: ({ length }) => length,
        installed: ({ installed }) => `${installed}-01-01`,
        soil: ({ soil }) => soil,
      },
      { kind: LINE, of: ({ path }) => path },
    ),
    'breaks.csv': tableFrom('breaks', town.breaks, {
      pipe_id: ({ pipe }) => pipe.id,
      date: ({ date }) => date,
      cause: ({ cause }) => cause,
      lon: ({ place }) => degrees(place)[0],
      lat: ({ place }) => degrees(place)[1],
    }),
    'dmas.geojson': tableFrom(
      'dmas',
      town.dmas,
      { dma: ({ name }) => name },
      { kind: POLYGON, of: ({ outline }) => [...outline, outline[0]] },
    ),
    'labelled.csv': labelledTable(town, options.seed),
    'inflows.csv': tableFrom('inflows', metered.rows, {
      time: ({ time }) => time,
      ...Object.fromEntries(
        metered.names.map((name, at) => [name, ({ flows }: { flows: number[] }) => toPlaces(flows[at], 2)]),
      ),
    }),
    'frequencies.csv': tableFrom('frequencies', bridgeSurveys(options.seed), {
      date: ({ date }) => date,
      ...Object.fromEntries(
        Array.from({ length: SURVEYED_MODES }, (_, mode) => [
          `f${mode + 1}_hz`,
          ({ hertz }: { hertz: number[] }) => toPlaces(hertz[mode], 4),
        ]),
      ),
    }),
    'works.csv': tableFrom('works', pastWorks(options.seed), {
      length_m: ({ length }) => length,
      diameter_mm: ({ diameter }) => diameter,
      depth_m: ({ depth }) => toPlaces(depth, 1),
      surface: ({ surface }) => surface,
      late: ({ late }) => (late ? 'yes' : 'no'),
      cost: ({ cost }) => Math.round(cost),
    }),
    'temperature.csv': tableFrom('temperature', days, {
      date: ({ time }) => isoDate(time),
      'Air temperature (°C)': ({ temperature }) => toPlaces(temperature, 1),
    }),
    'quality.csv': tableFrom('quality', waterSamples(town, days, options.seed), {
      date: ({ date }) => date,
      site: ({ site }) => site,
      weather: ({ weather }) => weather,
      'Temperature (°C)': ({ temperature }) => toPlaces(temperature, 1),
      'Turbidity (NTU)': ({ turbidity }) => toPlaces(turbidity, 2),
      'CODMn (mg/L)': ({ codMn }) => toPlaces(codMn, 2),
      pH: ({ ph }) => toPlaces(ph, 2),
      'Free chlorine (mg/L)': ({ chlorine }) => toPlaces(chlorine, 2),
      'E. coli (CFU/100 mL)': ({ ecoli }) => ecoli,
      lon: ({ place }) => degrees(place)[0],
      lat: ({ place }) => degrees(place)[1],
    }),
  };
}

export async function sampleFiles(options: TownOptions): Promise<InputFile[]> {
  const tables = Object.entries(townTables(options)).map(async ([name, table]) => ({
    name,
    bytes: await writeTable(table, name),
  }));
  const texts = { 'pipe-bridge.json': `${JSON.stringify(PIPE_BRIDGE, null, 2)}\n`, 'README.md': README };
  return [
    ...(await Promise.all(tables)),
    ...Object.entries(texts).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })),
  ];
}
