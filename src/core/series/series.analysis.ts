import { z } from 'zod';
import { defineAnalysis } from '../analysis/analysis';
import { textField } from '../settings-fields';
import { msg } from '../wording/message';
import { forecastSeries } from './forecast';
import { forecastTable } from './forecast-table';
import { fitAndForecast } from './forecaster';
import { readSeries, requireSeriesColumn } from './read';
import { DEFAULT_TOLERANCES, seriesSettingsSchema } from './settings';
import { requestsFor, studySeries } from './study';

export const seriesReadingsAnalysis = defineAnalysis({
  name: 'seriesReadings',
  version: 1,
  title: msg`Reading the series`,
  transient: true,
  /** With no `seriesColumns`, every column of measurements is read. */
  settings: { seriesColumns: z.array(textField).optional() },
  inputs: () => ({ tables: ['series', 'weather'] }),
  async run(context) {
    const reader = await context.reader('series');
    const named = context.settings.seriesColumns?.map((name) => requireSeriesColumn(reader.table, name));
    return {
      series: readSeries(reader, named && [...new Set(named)]),
      known: context.has('weather') ? readSeries(await context.reader('weather')) : [],
    };
  },
});

/** The forecasts alone. */
export const seriesForecastAnalysis = defineAnalysis({
  name: 'seriesForecast',
  version: 1,
  title: msg`Forecasting the series`,
  transient: true,
  settings: { series: seriesSettingsSchema },
  fieldLabels: { from: msg`Forecast from`, holidays: msg`Holidays` },
  inputs: () => ({ analyses: [seriesReadingsAnalysis] }),
  tasks: [fitAndForecast],
  async run(context) {
    const { series, known } = await context.result(seriesReadingsAnalysis);
    const settings = context.settings.series;
    const requests = requestsFor(series, settings);
    return { requests, model: settings.model, ...(await forecastSeries(requests, known, settings, context.runner)) };
  },
  tables: {
    forecasts: ({ runs, model }) =>
      forecastTable(
        runs.filter((run) => run !== undefined),
        model,
      ),
  },
});

/** The forecasts, with each series' history, its night flow, and a test on its recent past. */
export const seriesAnalysis = defineAnalysis({
  name: 'series',
  version: 1,
  title: msg`Forecasting the series`,
  settings: { series: seriesSettingsSchema },
  /** `tolerances` are the errors under which the scores count a forecast as close. */
  viewSettings: { tolerances: z.array(z.number().min(0)).length(2).default(DEFAULT_TOLERANCES) },
  inputs: () => ({ analyses: [seriesReadingsAnalysis, seriesForecastAnalysis] }),
  async run(context) {
    const { known } = await context.result(seriesReadingsAnalysis);
    const { requests, ...forecasts } = await context.result(seriesForecastAnalysis);
    return studySeries(requests, forecasts, known, context.settings.series, context.runner);
  },
  tables: {
    forecasts: ({ series, model }) =>
      forecastTable(
        series.map(({ ahead }) => ahead),
        model,
      ),
  },
});
