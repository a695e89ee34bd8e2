import { InputError } from '../../errors';
import { groupRows, membersOf } from '../../numeric/arrays';
import type { Runner, Task } from '../../runner';
import { keyOf } from '../../table/text';
import { msg } from '../../wording/message';

/** Metres of head at which a demand is fully met, unless the model is already pressure-driven. */
const REQUIRED_HEAD = 14;
const BATCH = 250;

interface Shutting {
  name: string;
  text: string;
  /** Each holds the ids of the pipes to shut together. */
  groups: string[][];
}

/** The further demand, in L/s, that goes unserved with each group shut; NaN where the model has none of its pipes. */
export const shutPipes: Task<Shutting, number[]> = {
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
    const each = (what: number) => Array.from({ length: model.getCount(what) }, (_, at) => at + 1);
    // The toolkit prints a warning for every solution with low pressures, which here is the point.
    const { warn } = console;
    console.warn = () => {};
    try {
      workspace.writeFile('model.inp', text);
      model.open('model.inp', 'model.rpt', '');
      model.setReport('MESSAGES NO');
      model.setFlowUnits(FlowUnits.LPS);
      model.setOption(PRESSURE_UNITS, IN_METRES);
      if (model.getDemandModel().type !== DemandModel.PDA) model.setDemandModel(DemandModel.PDA, 0, REQUIRED_HEAD, 0.5);
      model.setTimeParameter(TimeParameter.Duration, 0);
      for (const pattern of each(CountType.PatCount))
        model.setPattern(pattern, [model.getAveragePatternValue(pattern)]);
      const junctions = each(CountType.NodeCount).filter((node) => model.getNodeType(node) === NodeType.Junction);
      const pipes = new Map(
        each(CountType.LinkCount)
          .filter((link) => model.getLinkType(link) <= LinkType.Pipe)
          .map((link) => [keyOf(model.getLinkId(link)), link]),
      );
      model.openH();
      const deficit = () => {
        model.initH(InitHydOption.InitFlow);
        model.runH();
        return junctions.reduce((total, node) => total + model.getNodeValue(node, NodeProperty.DemandDeficit), 0);
      };
      const usual = deficit();
      return groups.map((ids) => {
        // A check valve cannot be closed, so it is narrowed to nothing.
        const changes = ids
          .flatMap((id) => pipes.get(keyOf(id)) ?? [])
          .map((link) => {
            const [property, shut] =
              model.getLinkType(link) === LinkType.CVPipe ? [LinkProperty.Diameter, 0.1] : [LinkProperty.InitStatus, 0];
            return { link, property, shut, before: model.getLinkValue(link, property) };
          });
        for (const { link, property, shut } of changes) model.setLinkValue(link, property, shut);
        const unserved = changes.length > 0 ? Math.max(0, deficit() - usual) : NaN;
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

/** EN_PRESS_UNITS and EN_METERS, which the package has no names for. */
const [PRESSURE_UNITS, IN_METRES] = [25, 2];

/** For each pipe, the average demand in L/s that its segment's shutting leaves unserved, by a pressure-driven solution. */
export async function unservedDemand(
  model: Omit<Shutting, 'groups'>,
  ids: string[],
  segmentOf: Int32Array,
  runner: Runner,
): Promise<Float64Array> {
  const count = segmentOf.reduce((most, segment) => Math.max(most, segment + 1), 0);
  const members = groupRows(segmentOf, count);
  const groups = Array.from({ length: count }, (_, segment) =>
    Array.from(membersOf(members, segment), (pipe) => ids[pipe]),
  );
  const size = Math.max(BATCH, Math.ceil(count / 32));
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
