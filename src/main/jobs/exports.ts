import { LIGHT } from '../../core/charts/palette';
import { InputError } from '../../core/errors';
import { writeTable } from '../../core/formats/registry';
import { problemRows } from '../../core/import/problem-rows';
import { type LabModel, predictionTable } from '../../core/lab/model';
import { labModelFile } from '../../core/lab/model-file';
import { scoreTable } from '../../core/pipes/labelled';
import { riskModelFile } from '../../core/pipes/models/model-file';
import { rankingTable } from '../../core/pipes/ranking/ranking-table';
import { gradeTable } from '../../core/quality/grade-table';
import { packageTable, planTable } from '../../core/renewal/programme/plan-table';
import type { Runner } from '../../core/runner';
import { forecastTable } from '../../core/series/forecast-table';
import { readSettled } from '../../core/table/reader';
import type { Table } from '../../core/table/table';
import { msg } from '../../core/wording/message';
import type { ExportRequest } from '../api/export-request';
import { ProjectData, type Stored } from './project-data';
import { saveProjectFile } from './project-files';

async function labModel(data: ProjectData, run?: number): Promise<LabModel> {
  const { labModel: saved } = data.project;
  const model =
    run === undefined
      ? saved && (await labModelFile.read(await data.file(saved)))
      : (await data.result('lab'))?.[run]?.model;
  if (!model) throw new InputError(msg`That model is no longer there. Train it again.`);
  return model;
}

async function tableFor(request: Extract<ExportRequest, { sourceCrs: boolean }>, data: ProjectData): Promise<Table> {
  if (request.what === 'predictions') {
    const model = await labModel(data, request.run);
    return readSettled(await data.reader('fresh'), (reader) => predictionTable(model, reader));
  }
  if (request.what === 'problems') return problemRows((await data.side(request.kind)).reader);
  if (request.what === 'scores')
    return scoreTable(await data.currentResult('sweep'), (await data.side('labelled')).table);
  if (request.what === 'grades') return gradeTable(await data.currentResult('quality'));
  if (request.what === 'forecasts') {
    const { series, model } = await data.currentResult('series');
    return forecastTable(
      series.map(({ ahead }) => ahead),
      model,
    );
  }
  if (request.what === 'plan') {
    const { plan, costs } = await data.currentResult('plan');
    const [{ pipes }, { source }] = [(await data.currentResult('risk')).forecast, await data.records()];
    return request.by === 'package'
      ? packageTable(plan, pipes, source)
      : planTable(plan, (await data.outlook()).now, costs, pipes, source);
  }
  const { forecast, comparison } = await data.currentResult('risk');
  return rankingTable(forecast, (await data.records()).source, {
    ...request,
    bands: data.project.settings.bands,
    comparison,
  });
}

export async function exportFile(
  { stored, request }: { stored: Stored; request: ExportRequest },
  runner: Runner,
): Promise<Uint8Array> {
  const data = new ProjectData(stored, runner);
  if (request.what === 'model') return riskModelFile.write((await data.currentResult('risk')).forecast.model);
  if (request.what === 'lab-model') return labModelFile.write(await labModel(data, request.run));
  if (request.what === 'project') return saveProjectFile(data);
  if (request.what === 'report') return (await import('./report')).projectReport(data, request.format, runner);
  const table = await tableFor(request, data);
  runner.report({ stage: msg`Writing the file` });
  return writeTable(table, `${table.name}.${request.format}`, {
    sourceCrs: request.sourceCrs,
    forExcel: true,
    classColours: LIGHT.risk,
  });
}
