import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { InputError } from '../errors';
import { textField } from '../settings-fields';
import { msg } from '../wording/message';
import { changesAnalysis } from './changes.analysis';
import { rankingTable } from './ranking/ranking-table';
import { recordsAnalysis } from './records.analysis';
import { riskAnalysis } from './risk.analysis';
import { bandsSchema } from './settings';

/** The forecast beside the register's own columns, for export. */
export const rankingAnalysis = defineAnalysis({
  name: 'ranking',
  version: 1,
  title: msg`Ranking the pipes`,
  transient: true,
  settings: { bands: bandsSchema },
  fieldLabels: { bands: msg`Risk classes` },
  inputs: () => ({ analyses: [recordsAnalysis, riskAnalysis, changesAnalysis] }),
  async run(context) {
    const { tables } = await context.result(recordsAnalysis);
    const { forecast } = await context.result(riskAnalysis);
    const { comparison } = await context.result(changesAnalysis);
    return { forecast, comparison, register: tables.pipes.table, bands: context.settings.bands };
  },
  exportOptions: z.object({
    only: z.enum(['all', 'mains', 'services']).default('all'),
    /** One DMA's name. */
    dma: textField.optional(),
    by: z.enum(['pipe', 'street', 'dma']).default('pipe'),
  }),
  tables: {
    ranking({ forecast, comparison, register, bands }, { only, dma, by }) {
      const code = dma === undefined ? undefined : forecast.pipes.dma.labels.indexOf(dma);
      if (code === -1) throw new InputError(msg`There is no DMA "${dma ?? ''}".`);
      return rankingTable(forecast, register, { bands, only, dma: code, by, comparison });
    },
  },
});
