import { msg } from '../wording/message';

/** What a table can be to Mainstay. */
export const KIND_LABELS = {
  pipes: msg`Pipes`,
  breaks: msg`Breaks`,
  areas: msg`Areas`,
  valves: msg`Valves`,
  customers: msg`Customers`,
  roads: msg`Roads`,
  hydraulic: msg`Hydraulic model`,
  labelled: msg`Labelled table`,
  quality: msg`Water quality`,
  series: msg`Time series`,
  weather: msg`Known inputs`,
  frequencies: msg`Frequencies`,
  table: msg`Table for the lab`,
  fresh: msg`Rows to predict`,
} as const;
export type Kind = keyof typeof KIND_LABELS;
export const KINDS = Object.keys(KIND_LABELS) as [Kind, ...Kind[]];
