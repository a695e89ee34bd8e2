import { gather, groupRows, indicesWhere, membersOf, sum, sumBy } from '../../numeric/arrays';
import type { Forecast } from '../forecast';
import { type Total, totalOf } from '../models/total';

export interface Group extends Total {
  name: string;
  /** The code of its DMA or street; -1 for the group of pipes that have none. */
  code: number;
  pipes: number;
  km: number;
  /** Breaks per 100 km a year. */
  rate: number;
  pastBreaks: number;
}

export type PipeKind = 'all' | 'mains' | 'services';

/** The pipes of a class, and of one DMA if its code is given. */
export function selectPipes({ pipes }: Forecast, only: PipeKind, dma?: number): Int32Array {
  const isOfClass = (pipe: number) => only === 'all' || pipes.service[pipe] === Number(only === 'services');
  const isInDma = (pipe: number) => dma === undefined || pipes.dma.codes[pipe] === dma;
  return indicesWhere(pipes.ids.length, (pipe) => isOfClass(pipe) && isInDma(pipe));
}

function summariser(forecast: Forecast): (members: Int32Array, name: string, code: number) => Group {
  const past = sumBy(forecast.breaks.pipe, forecast.pipes.ids.length);
  return (members, name, code) => {
    const total = (values: Float64Array) => sum(gather(values, members));
    const km = total(forecast.pipes.length) / 1000;
    const interval = totalOf(
      total(forecast.expected),
      total(forecast.variance),
      forecast.model.level,
      forecast.horizon,
    );
    return {
      ...interval,
      name,
      code,
      pipes: members.length,
      km,
      rate: (100 * interval.expected) / km / forecast.horizon,
      pastBreaks: total(past),
    };
  };
}

export function totalFor(forecast: Forecast, selected: Int32Array): Group {
  return summariser(forecast)(selected, '', -1);
}

/**
 * Groups are ordered by a rate that is shrunk toward the average, as if each had this much more of average pipe, so that
 * a lone stub cannot head the list. It is about one street block, chosen by judgement.
 */
const SHRINKAGE_KM = 0.1;

/** Totals for each DMA or street among the selected pipes, worst first. */
export function rollUp(forecast: Forecast, by: 'dma' | 'street', selected: Int32Array): Group[] {
  const { codes, labels } = forecast.pipes[by];
  const groups = groupRows(
    selected.map((pipe) => codes[pipe] + 1),
    labels.length + 1,
  );
  const summarise = summariser(forecast);
  const average = summarise(selected, '', -1).rate;
  const shrunkenRate = ({ rate, km }: Group) => (rate * km + average * SHRINKAGE_KM) / (km + SHRINKAGE_KM);
  return ['', ...labels]
    .map((name, group) =>
      summarise(
        membersOf(groups, group).map((at) => selected[at]),
        name,
        group - 1,
      ),
    )
    .filter(({ pipes }) => pipes > 0)
    .sort((a, b) => shrunkenRate(b) - shrunkenRate(a));
}
