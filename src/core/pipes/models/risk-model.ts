import type { Glm } from '../../learn/glm';
import type { Model } from '../../learn/models';
import type { Encoding } from '../features/encoding';
import type { Surroundings } from '../features/history';
import type { Level } from './level';
import type { ModelName } from './list';

/** A fitted model: everything needed to forecast from another export. Its fields are those of a `.model` file. */
export interface RiskModel {
  name: ModelName;
  /** The date up to which it saw records. */
  asOf: number;
  /** How many breaks it learned from. */
  breakCount: number;
  encoding: Encoding;
  surroundings: Surroundings;
  /** The log of the network's breaks for each metre and year. Every model's output is relative to it. */
  logRate: number;
  /** What to expect of a pipe from its attributes alone; a pipe's history is judged against this. */
  baseline: Model<Glm>;
  /** The shape of the gamma distribution of frailty. The smaller it is, the more that pipes of a kind differ. */
  frailtyShape: number;
  /** Their log rates are averaged with these weights, so the rates are blended geometrically. */
  members: { model: Model; weight: number }[];
  level: Level;
}
