import type { Kind } from '../../core/intake/kinds';
import type { Message } from '../../core/wording/message';
import { msg } from '../../core/wording/message';

/** What each kind of file must hold. */
export const NEEDS: Record<Kind, Message> = {
  pipes: msg`The pipe register: one row a pipe, with its id, material, diameter, date of installation, and its line or its length.`,
  breaks: msg`The break records: one row a break, with its date, and either its pipe's id or its position.`,
  areas: msg`Optional polygons, such as DMAs or soils. Each pipe takes the columns of the polygon that it lies in. A PMTiles file dropped here becomes the basemap.`,
  labelled: msg`Optional: one row a pipe, with its inputs and a 0/1 column for whether it broke. For records with no dates.`,
  series: msg`Meter or sensor readings: a date or time, and a column for each series, such as DMA inflows or temperatures. Put the name of its DMA in the header of an inflow.`,
  weather: msg`Optional inputs whose coming values are known, such as a weather forecast: a date or time, and a column for each. They must run on to the end of the forecast.`,
  frequencies: msg`A structure's natural frequencies: a row for each measurement, in order of time, with columns such as f1_hz and f2_hz. The first row is the intact state.`,
  table: msg`Any table to learn from in the Lab, such as the cost of past works: a row for each case, and a column for each fact about it.`,
  fresh: msg`New rows for a model from the Lab to predict. They need the columns that it learned from.`,
  valves: msg`Optional isolation valves, as points or by pipe id and node. They say what must be shut for a repair, and what that cuts off.`,
  customers: msg`Optional meters or customers, as points or by pipe id. A column may count them, and another mark the critical ones.`,
  roads: msg`Optional road lines, with a column for their class. Repairs and renewals cost more under a road.`,
  hydraulic: msg`An optional EPANET .inp file with the same pipe ids. It gives the demand not served while each segment is shut.`,
  quality: msg`A laboratory or sensor log: a date, and either a column for each indicator or columns for parameter and value. It may name sites and give their coordinates.`,
};
