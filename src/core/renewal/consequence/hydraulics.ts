import { InputError } from '../../errors';
import { groupRows, membersOf } from '../../numeric/arrays';
import type { Runner, Task } from '../../runner';
import { keyOf } from '../../table/text';
import { msg } from '../../wording/message';

/** Metres of head at which a demand is fully met, unless the model is already pressure-driven. It is about 20 psi. */
const REQUIRED_HEAD = 14;
/** Below that head, demand goes with this power of it, as flow through an orifice does. It is EPANET's default. */
const PRESSURE_EXPONENT = 0.5;
/** EPANET cannot close a pipe that has a check valve, so such a pipe is narrowed to this many millimetres instead. */
const SHUT_DIAMETER = 0.1;
/** The toolkit's EN_CLOSED. */
const CLOSED = 0;
/** Its EN_PRESS_UNITS and EN_METERS, which epanet-js has no names for. */
const PRESSURE_UNITS: number = 25;
const IN_METRES = 2;
/** Every batch of segments loads the model afresh, so batches are kept large and few. They do not affect the result. */
const LEAST_BATCH = 250;
const MOST_BATCHES = 32;

interface ClosureBatch {
  /** The name and contents of the EPANET `.inp` file. */
  name: string;
  text: string;
  /** Each holds the ids of the pipes to shut together. */
  groups: string[][];
}

/** The further demand, in L/s, that goes unserved with each group shut; NaN where the model has none of its pipes. */
export const shutPipes: Task<ClosureBatch, number[]> = {
  name: 'shutPipes',
  async run({ name, text, groups }) {
    const {
      CountType,
      DemandModel,
      FlowUnits,
      InitHydOption,
      LinkProperty,
      LinkType,
      NodeProperty,
      NodeType,
      Project,
      TimeParameter,
      Workspace,
    } = await import('epanet-js');
    const workspace = new Workspace();
    await workspace.loadModule();
    const model = new Project(workspace);
    const indicesOf = (what: number) => Array.from({ length: model.getCount(what) }, (_, at) => at + 1);
    // The toolkit prints a warning for every solution with low pressures, and shutting pipes is expected to cause those.
    const { warn } = console;
    console.warn = () => {};
    try {
      // The toolkit does not take a carriage return alone for the end of a line.
      workspace.writeFile('model.inp', text.replace(/\r\n?/g, '\n'));
      model.open('model.inp', 'model.rpt', '');
      model.setReport('MESSAGES NO');
      model.setFlowUnits(FlowUnits.LPS);
      model.setOption(PRESSURE_UNITS, IN_METRES);
      if (model.getDemandModel().type !== DemandModel.PDA)
        model.setDemandModel(DemandModel.PDA, 0, REQUIRED_HEAD, PRESSURE_EXPONENT);
      // One steady state is solved, at average demand.
      model.setTimeParameter(TimeParameter.Duration, 0);
      for (const pattern of indicesOf(CountType.PatCount))
        model.setPattern(pattern, [model.getAveragePatternValue(pattern)]);
      const junctions = indicesOf(CountType.NodeCount).filter((node) => model.getNodeType(node) === NodeType.Junction);
      const pipes = new Map(
        indicesOf(CountType.LinkCount)
          .filter((link) => model.getLinkType(link) <= LinkType.Pipe)
          .map((link) => [keyOf(model.getLinkId(link)), link]),
      );
      model.openH();
      const deficit = () => {
        model.initH(InitHydOption.InitFlow);
        model.runH();
        return junctions.reduce((total, node) => total + model.getNodeValue(node, NodeProperty.DemandDeficit), 0);
      };
      const baseDeficit = deficit();
      return groups.map((ids) => {
        const changes = ids
          .flatMap((id) => pipes.get(keyOf(id)) ?? [])
          .map((link) => {
            const hasCheckValve = model.getLinkType(link) === LinkType.CVPipe;
            const property = hasCheckValve ? LinkProperty.Diameter : LinkProperty.InitStatus;
            const shut = hasCheckValve ? SHUT_DIAMETER : CLOSED;
            return { link, property, shut, before: model.getLinkValue(link, property) };
          });
        for (const { link, property, shut } of changes) model.setLinkValue(link, property, shut);
        const unserved = changes.length > 0 ? Math.max(0, deficit() - baseDeficit) : NaN;
        for (const { link, property, before } of changes) model.setLinkValue(link, property, before);
        return unserved;
      });
    } catch (error) {
      throw new InputError(
        msg`EPANET cannot solve ${name} (${(error as Error).message}). Check that it runs in EPANET itself.`,
      );
    } finally {
      console.warn = warn;
    }
  },
};

/** For each pipe, the average demand in L/s that its segment's shutting leaves unserved, by a pressure-driven solution. */
export async function unservedDemand(
  model: Omit<ClosureBatch, 'groups'>,
  ids: string[],
  segmentOf: Int32Array,
  runner: Runner,
): Promise<Float64Array> {
  const count = segmentOf.reduce((most, segment) => Math.max(most, segment + 1), 0);
  const members = groupRows(segmentOf, count);
  const groups = Array.from({ length: count }, (_, segment) =>
    Array.from(membersOf(members, segment), (pipe) => ids[pipe]),
  );
  const size = Math.max(LEAST_BATCH, Math.ceil(count / MOST_BATCHES));
  const batches = Array.from({ length: Math.ceil(count / size) }, (_, at) => ({
    ...model,
    groups: groups.slice(at * size, (at + 1) * size),
  }));
  const unserved = (await runner.map(shutPipes, batches, msg`Shutting each segment in the hydraulic model`)).flat();
  if (unserved.every(Number.isNaN))
    throw new InputError(
      msg`${model.name} and the pipe register have no pipe id in common, so the model cannot be used.`,
    );
  return Float64Array.from(segmentOf, (segment) => unserved[segment]);
}
