import type { InputFile } from '../formats/format';
import { alignWith } from '../formats/place';
import type { Kind } from '../intake/kinds';
import { ROLE_SPECS } from '../intake/recognise';
import { dmaColumnOf, overlay } from '../pipes/records/extras';
import type { BreakMapping } from '../pipes/records/read-breaks';
import type { PipeMapping } from '../pipes/records/read-pipes';
import { mapNetwork, type NetworkTables } from '../pipes/records/read-records';
import type { Assets } from '../renewal/consequence/exposure';
import { appendTables } from '../table/append';
import type { Mapping } from '../table/mapping';
import { TableReader } from '../table/reader';
import { findColumn } from '../table/roles';
import type { Table } from '../table/table';

export interface Mappings extends Partial<Record<Kind, Mapping>> {
  pipes?: PipeMapping;
  breaks?: BreakMapping;
}

/** Placed tables, a list for each kind. */
export type Tables = Partial<Record<Kind, Table[]>>;

/** All of one kind's tables as one. The pipes come with the columns of any areas laid over them. */
export function assemble(kind: Kind, tables: Tables, mappings: Mappings): Table {
  const table = appendTables(tables[kind] ?? [], ROLE_SPECS[kind], mappings[kind] ?? {});
  if (kind !== 'pipes') return table;
  const stated = mappings.areas?.roles?.dma;
  return (tables.areas ?? []).reduce(
    (pipes, areas) => overlay(pipes, areas, (stated && findColumn(areas, stated)) || dmaColumnOf(areas)),
    table,
  );
}

export async function assembleNetwork(tables: Tables, mappings: Mappings): Promise<NetworkTables> {
  const register = assemble('pipes', { pipes: tables.pipes }, mappings);
  const aligned = (others: Table[] = []) => Promise.all(others.map((table) => alignWith(register, table)));
  const pipes = assemble('pipes', { pipes: [register], areas: await aligned(tables.areas) }, mappings);
  const breaks = assemble('breaks', { breaks: await aligned(tables.breaks) }, mappings);
  return mapNetwork({ table: pipes, mapping: mappings.pipes ?? {} }, { table: breaks, mapping: mappings.breaks ?? {} });
}

export function readerFor(kind: Kind, tables: Tables, mappings: Mappings): TableReader {
  return new TableReader(assemble(kind, tables, mappings), mappings[kind]);
}

/** For a layer that lies over the pipes, and may be in their coordinate system without saying so. */
async function alignedReader(
  kind: Kind,
  tables: Tables,
  mappings: Mappings,
  pipes: Table,
): Promise<TableReader | undefined> {
  const aligned = await Promise.all((tables[kind] ?? []).map((table) => alignWith(pipes, table)));
  return aligned.length > 0 ? readerFor(kind, { [kind]: aligned }, mappings) : undefined;
}

export async function assembleAssets(
  tables: Tables,
  mappings: Mappings,
  register: NetworkTables['pipes'],
  model?: InputFile,
): Promise<Assets> {
  const [valves, customers, roads] = await Promise.all(
    (['valves', 'customers', 'roads'] as const).map((kind) => alignedReader(kind, tables, mappings, register.table)),
  );
  const hydraulic = model && { name: model.name, text: (await import('../formats/decode')).decodeText(model) };
  return { register, valves, customers, roads, hydraulic };
}
