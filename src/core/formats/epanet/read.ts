import { InputError } from '../../errors';
import { GeometryBuilder, LINE, POINT } from '../../geometry/geometry';
import { METRES } from '../../lengths';
import { checkTableSize } from '../../table/limits';
import { type Column, numberColumn, type Table, tableOf, textColumn } from '../../table/table';
import { msg, quoted } from '../../wording/message';
import { decodeText } from '../decode';
import { loadedLayer, type Reader } from '../format';

interface Entry {
  line: number;
  words: string[];
}

/** With these flow units, lengths are in feet and diameters in inches. GPM is EPANET's default. */
const US_FLOW_UNITS = /^(CFS|GPM|MGD|IMGD|AFD)$/i;

/** Converted values are rounded to this many digits, which removes the floating-point noise of the conversion. */
const SIGNIFICANT_DIGITS = 12;

/** Splits an input file into its [SECTIONS], without comments, and gives a function that looks one up. */
function sectionsOf(text: string): (name: string) => Entry[] {
  const sections = new Map<string, Entry[]>();
  let entries: Entry[] = [];
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const words = Array.from(line.split(';', 1)[0].matchAll(/"([^"]*)"|[^ \t]+/g), (match) => match[1] ?? match[0]);
    if (words.length === 0) continue;
    const heading = /^\[(\w+)\]?/.exec(words[0])?.[1].toUpperCase();
    if (heading === 'END') break;
    if (heading) {
      entries = sections.get(heading) ?? [];
      sections.set(heading, entries);
    } else entries.push({ line: at + 1, words });
  }
  return (name) => sections.get(name) ?? [];
}

/** Reads the network's layout only, so it opens models that the solver would refuse as incomplete. */
export const readEpanet: Reader = ({ file }, { encoding }) => {
  const section = sectionsOf(decodeText(file, encoding));
  if (section('PIPES').length === 0)
    throw new InputError(
      msg`${file.name} has no [PIPES] section with pipes in it. Export the network from EPANET again.`,
    );
  const number = ({ line, words }: Entry, at: number, what: string) => {
    const value = Number(words[at]);
    if (Number.isFinite(value)) return value;
    throw new InputError(
      msg`Line ${line} of ${file.name} should give ${what} as a number, but has ${quoted([words[at] ?? 'nothing'])}.`,
    );
  };
  const position = (entry: Entry): [number, number] => [number(entry, 1, 'X'), number(entry, 2, 'Y')];
  const nodes = new Map(section('COORDINATES').map((entry) => [entry.words[0], position(entry)]));
  const vertices = new Map<string, [number, number][]>();
  for (const entry of section('VERTICES')) {
    const path = vertices.get(entry.words[0]) ?? [];
    path.push(position(entry));
    vertices.set(entry.words[0], path);
  }
  const tags = new Map(section('TAGS').map(({ words: [kind, id, tag] }) => [`${kind.toUpperCase()} ${id}`, tag]));
  const flowUnits = section('OPTIONS').findLast(({ words }) => /^units?$/i.test(words[0]))?.words[1] ?? 'GPM';
  const usCustomary = US_FLOW_UNITS.test(flowUnits);
  const metres = usCustomary ? METRES.ft : 1;
  const millimetres = usCustomary ? 1000 * METRES.in : 1;

  const layer = (
    name: string,
    links: boolean,
    describe: (
      text: (name: string, at: number) => Column,
      numbers: (name: string, at: number, scale: number) => Column,
    ) => Column[],
  ): Table[] => {
    const entries = section(name.toUpperCase());
    if (entries.length === 0) return [];
    checkTableSize(file.name, entries.length, 8);
    const builder = new GeometryBuilder();
    for (const { words } of entries) {
      const [id, from, to] = words;
      const path = links ? [nodes.get(from), ...(vertices.get(id) ?? []), nodes.get(to)] : [nodes.get(id)];
      if (!path.includes(undefined)) for (const point of path) builder.vertex(...(point as [number, number]));
      builder.endPart(links ? LINE : POINT);
      builder.endShape();
    }
    const text = (header: string, at: number) =>
      textColumn(header, entries.length, (row) => entries[row].words[at] ?? '');
    const numbers = (header: string, at: number, scale: number) => {
      const values = entries.map((entry) => {
        // A node may leave a number out, but a link may not.
        if (!links && entry.words[at] === undefined) return NaN;
        return Number((scale * number(entry, at, header)).toPrecision(SIGNIFICANT_DIGITS));
      });
      return numberColumn(header, values);
    };
    const columns = describe(text, numbers);
    const tagOf = (row: number) => tags.get(`${links ? 'LINK' : 'NODE'} ${entries[row].words[0]}`) ?? '';
    if (entries.some((_, row) => tagOf(row))) columns.push(textColumn('tag', entries.length, tagOf));
    return [
      {
        ...tableOf(name, file.name, entries.length, columns, builder.finish(false)),
        lines: Int32Array.from(entries, ({ line }) => line),
      },
    ];
  };
  return [
    ...layer('pipes', true, (text, numbers) => [
      text('pipe_id', 0),
      text('from_node', 1),
      text('to_node', 2),
      numbers('length_m', 3, metres),
      numbers('diameter_mm', 4, millimetres),
      text('roughness', 5),
    ]),
    ...layer('junctions', false, (text, numbers) => [text('node_id', 0), numbers('elevation_m', 1, metres)]),
    ...layer('valves', true, (text) => [
      text('valve_id', 0),
      text('from_node', 1),
      text('to_node', 2),
      text('valve_type', 4),
    ]),
  ].map(loadedLayer);
};
