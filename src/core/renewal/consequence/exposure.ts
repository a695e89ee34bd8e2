import { InputError } from '../../errors';
import { indices, median } from '../../numeric/arrays';
import type { Runner } from '../../runner';
import { requireAnswers } from '../../table/mapping';
import type { TableReader } from '../../table/reader';
import type { Message } from '../../wording/message';
import { counted, msg } from '../../wording/message';
import { CUSTOMERS_AT_100_MM } from '../settings';
import { type Register, readCriticality, readCustomers, readRoads, readValves } from './assets';
import { unservedDemand } from './hydraulics';
import type { PipeNetwork } from './network';
import { findSegments, lostWhenShut } from './segments';

export interface Assets {
  register: Register;
  valves?: TableReader;
  customers?: TableReader;
  roads?: TableReader;
  hydraulic?: { name: string; text: string };
}

/** What a break in each pipe would disturb, before any price is put on it. */
export interface Exposure {
  /** Millimetres, with the typical one where it is not known. */
  diameter: Float64Array;
  customers: Float64Array;
  /** Whether those were counted, and not guessed. */
  counted: boolean;
  critical: Float64Array;
  /** L/s; NaN for a pipe that the model lacks. */
  unserved?: Float64Array;
  road?: Uint8Array;
  criticality?: Float64Array;
  /** What it rests on, in words. */
  basis: Message[];
}

/** A guess at the metres of street main for each customer. */
const FRONTAGE = 15;
const WIDEST_STREET_MAIN = 300;

export async function exposureOf(network: PipeNetwork, assets: Assets, runner: Runner): Promise<Exposure> {
  const { pipes, topology } = network;
  const { register, hydraulic } = assets;
  const typical = median(pipes.diameter) || 150;
  const diameter = pipes.diameter.map((known) => known || typical);
  if (assets.valves && !topology) throw new InputError(msg`Valves need pipes with lines, or with from and to nodes.`);
  const valved =
    topology &&
    (assets.valves
      ? readValves(network, topology, register, assets.valves)
      : new Uint8Array(topology.pipe.length).fill(1));
  const segments = topology && valved && findSegments(topology, pipes.ids.length, valved);
  const { all, critical } = readCustomers(network, register, assets.customers);
  const hasServices = pipes.service.includes(1);
  const fronting = diameter.map((size, pipe) =>
    hasServices ? pipes.service[pipe] : size <= WIDEST_STREET_MAIN ? pipes.length[pipe] / FRONTAGE : 0,
  );
  const own = [all ?? fronting, critical];
  const [customers, criticalLost] = segments ? lostWhenShut(segments, pipes.length, own) : own;
  const byDiameter = !all && !assets.valves;
  const criticality = readCriticality(network, register);
  requireAnswers([register.reader, assets.valves, assets.customers].flatMap((reader) => reader?.questions ?? []));
  const unserved =
    hydraulic && (await unservedDemand(hydraulic, pipes.ids, segments?.ofPipe ?? indices(pipes.ids.length), runner));
  const aside = (reader?: TableReader) =>
    reader?.findings.find(({ effect }) => effect === 'set aside')?.rows.length ?? 0;
  const basis = [
    byDiameter && msg`Customers are guessed from diameter.`,
    !all && assets.valves && msg`Customers are guessed from service lines or length.`,
    all && msg`Customers are counted.`,
    all && !assets.valves && msg`With no valves given, each pipe is taken to be shut alone.`,
    assets.valves && msg`Valves part the pipes into ${counted(new Set(segments?.ofPipe).size, 'segment')}.`,
    criticalLost.some(Boolean) && msg`Critical customers count for more.`,
    unserved &&
      msg`The hydraulic model gives the demand not served for ${counted(unserved.filter((flow) => flow >= 0).length, 'pipe')}.`,
    assets.roads && msg`Works cost more under roads.`,
    criticality && msg`The column ${register.roles.criticality?.name ?? ''} scales the consequence; higher is worse.`,
    aside(assets.valves) > 0 && msg`Left out, as on no pipe: ${counted(aside(assets.valves), 'valve')}.`,
    aside(assets.customers) > 0 &&
      msg`Left out, as on no pipe: ${counted(aside(assets.customers), 'customer record')}.`,
  ];
  return {
    diameter,
    customers: byDiameter
      ? diameter.map((size, pipe) => (pipes.service[pipe] ? 1 : CUSTOMERS_AT_100_MM * (size / 100) ** 2))
      : customers,
    counted: !!all,
    critical: criticalLost,
    unserved,
    road: assets.roads && readRoads(network, assets.roads),
    criticality,
    basis: basis.filter((line) => typeof line === 'object'),
  };
}
