import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { significant } from '../numeric/arrays';
import { readSettled } from '../table/reader';
import type { Table } from '../table/table';
import { numberColumn, tableOf, textColumn } from '../table/table';
import { msg } from '../wording/message';
import { readMeasured } from './measured';
import type { Monitoring } from './monitor';
import { isFlagged, monitor } from './monitor';

function departureTable(monitoring: Monitoring): Table {
  const { labels, distances } = monitoring;
  const flagged = distances.map((distance, row) => (Number.isNaN(distance) ? NaN : Number(isFlagged(monitoring, row))));
  return tableOf('departures', '', labels.length, [
    textColumn('record', labels.length, (row) => labels[row]),
    numberColumn('distance', distances.map(significant)),
    numberColumn('flagged', flagged),
  ]);
}

/** Flags frequencies that depart from a healthy history, with no model of the structure. */
export const monitoringAnalysis = defineAnalysis({
  name: 'monitoring',
  version: 1,
  title: msg`Learning the healthy state`,
  /** `healthy` is how many of the first records are known to be so; by default, half. */
  settings: { healthy: z.int().min(1).optional() },
  inputs: () => ({ tables: ['frequencies'] }),
  async run(context) {
    const measured = readSettled(await context.reader('frequencies'), readMeasured);
    return monitor(measured, context.settings.healthy);
  },
  tables: { departures: departureTable },
});
