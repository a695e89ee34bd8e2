import { alignWith } from '../../formats/place';
import type { Tables } from '../../import/kinds';
import { appendTables } from '../../table/append';
import type { Mapping } from '../../table/mapping';
import { findColumn } from '../../table/roles';
import type { Table } from '../../table/table';
import { dmaColumnOf, overlay } from './overlay';
import type { BreakMapping } from './read-breaks';
import type { PipeMapping } from './read-pipes';
import type { NetworkTables } from './read-records';
import { mapNetwork } from './read-records';
import { BREAK_ROLES, PIPE_ROLES } from './roles';

export interface NetworkMappings {
  pipes?: PipeMapping;
  breaks?: BreakMapping;
  areas?: Mapping;
}

/** For layers that lie over the pipes, and may be in their coordinate system without saying so. */
export function alignedWith(pipes: Table, layers: Table[] = []): Promise<Table[]> {
  return Promise.all(layers.map((layer) => alignWith(pipes, layer)));
}

/** All the pipes as one table, with the columns of any areas that lie over them. */
export async function assemblePipes(tables: Tables, mappings: NetworkMappings): Promise<Table> {
  const register = appendTables(tables.pipes ?? [], PIPE_ROLES, mappings.pipes ?? {});
  const stated = mappings.areas?.roles?.dma;
  const areas = await alignedWith(register, tables.areas);
  return areas.reduce(
    (pipes, layer) => overlay(pipes, layer, (stated && findColumn(layer, stated)) || dmaColumnOf(layer)),
    register,
  );
}

export async function assembleNetwork(tables: Tables, mappings: NetworkMappings): Promise<NetworkTables> {
  const pipes = await assemblePipes(tables, mappings);
  const breaks = appendTables(await alignedWith(pipes, tables.breaks), BREAK_ROLES, mappings.breaks ?? {});
  return mapNetwork({ table: pipes, mapping: mappings.pipes ?? {} }, { table: breaks, mapping: mappings.breaks ?? {} });
}
