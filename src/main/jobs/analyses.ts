import { InputError } from '../../core/errors';
import type { Geometry } from '../../core/geometry/geometry';
import type { DataCheck } from '../../core/intake/check';
import type { Kind } from '../../core/intake/kinds';
import { type LabRun, runLab } from '../../core/lab/run';
import { pack } from '../../core/packed';
import { backtest, type Evidence } from '../../core/pipes/evidence/backtest';
import {
  type Comparison,
  compareForecasts,
  type PastForecast,
  pastForecastOf,
} from '../../core/pipes/evidence/compare';
import { type Forecast, forecastBreaks } from '../../core/pipes/forecast';
import { type LabelledResult, trainLabelled } from '../../core/pipes/labelled';
import { riskModelFile } from '../../core/pipes/models/model-file';
import { type AgeCurve, ageCurves } from '../../core/pipes/ranking/patterns';
import { breakPoints } from '../../core/pipes/records/break-points';
import { dmaColumnOf } from '../../core/pipes/records/extras';
import { type Assessment, assessQuality } from '../../core/quality/assess';
import { type Experiment, paperExperiment } from '../../core/quality/experiment';
import { readQualityLog } from '../../core/quality/log';
import { type Appraisal, appraise } from '../../core/renewal/programme/appraisal';
import { type PlanningBasis, planningBasisOf } from '../../core/renewal/programme/planning-inputs';
import type { Runner } from '../../core/runner';
import { readSeries } from '../../core/series/read';
import { type Study, studySeries } from '../../core/series/study';
import { type Diagnosis, diagnose } from '../../core/structures/diagnose';
import { readMeasured } from '../../core/structures/measured';
import { type Monitoring, monitor } from '../../core/structures/monitor';
import { readSettled } from '../../core/table/reader';
import { msg } from '../../core/wording/message';
import type { AnalysisName } from '../projects/analyses';
import { ProjectData, type Stored } from './project-data';

async function risk(data: ProjectData, runner: Runner): Promise<RiskResult> {
  const { settings, savedModel } = data.project;
  const { records, points, source } = await data.records();
  const forecast = await forecastBreaks(
    records,
    settings.risk,
    runner,
    savedModel && (await riskModelFile.read(await data.file(savedModel))),
  );
  const last = await data.result('risk');
  // Trying other settings for the same date must not lose the comparison with last year's run.
  const earlier =
    last?.earlier && last.forecast.asOf === forecast.asOf && last.earlier.asOf !== forecast.asOf
      ? last.earlier
      : last && pastForecastOf(last.forecast);
  return {
    forecast,
    dmaOutlines: (await data.tables(['areas'])).areas?.find((areas) => dmaColumnOf(areas))?.geometry,
    crs: source.crs?.name,
    breakPoints: breakPoints(forecast, points),
    ageCurves: ageCurves(forecast),
    earlier,
    comparison: earlier && compareForecasts(earlier, forecast, records),
  };
}

async function outlook(data: ProjectData, runner: Runner): Promise<PlanningBasis> {
  const { forecast } = await data.currentResult('risk');
  return planningBasisOf(forecast, await data.assets(), runner, {
    records: (await data.records()).records,
    settings: data.project.settings.risk,
  });
}

async function plan(data: ProjectData): Promise<Appraisal> {
  const { plan: settings, costs, scenarios } = data.project.settings;
  return appraise(await data.outlook(), settings, costs, scenarios);
}

export interface RiskResult {
  forecast: Forecast;
  /** Beside the forecast's breaks. */
  breakPoints?: Geometry;
  dmaOutlines?: Geometry;
  /** The pipe file's coordinate system. */
  crs?: string;
  ageCurves: AgeCurve[];
  earlier?: PastForecast;
  comparison?: Comparison;
}

export interface Results {
  check: DataCheck;
  risk: RiskResult;
  evidence: Evidence;
  outlook: PlanningBasis;
  plan: Appraisal;
  sweep: LabelledResult;
  quality: Assessment;
  experiment: Experiment;
  series: Study;
  diagnosis: Diagnosis;
  monitoring: Monitoring;
  /** The latest first. */
  lab: LabRun[];
}

const qualityLog = async (data: ProjectData) => readSettled(await data.reader('quality'), readQualityLog);

const readings = async (data: ProjectData, kind: Kind) => readSettled(await data.reader(kind), readSeries);

const measured = async (data: ProjectData) => readSettled(await data.reader('frequencies'), readMeasured);

async function diagnosis(data: ProjectData, runner: Runner): Promise<Diagnosis> {
  const { structure, diagnosis: options } = data.project.settings;
  if (!structure) throw new InputError(msg`Describe the structure first.`);
  return diagnose(structure, await measured(data), options, runner);
}

const RUNS_KEPT = 12;

async function lab(data: ProjectData, runner: Runner): Promise<LabRun[]> {
  const settings = data.project.settings.lab;
  const run = runLab(await data.reader(settings.table ?? 'table'), settings, runner.report);
  return [run, ...((data.isCurrent('lab') && (await data.result('lab'))) || [])].slice(0, RUNS_KEPT);
}

const RUN: { [Name in AnalysisName]: (data: ProjectData, runner: Runner) => Promise<Results[Name]> } = {
  check: async (data) => (await data.checked()).check,
  risk,
  outlook,
  plan,
  diagnosis,
  lab,
  monitoring: async (data) => monitor(await measured(data), data.project.settings.healthy),
  evidence: async (data, runner) => backtest((await data.records()).records, data.project.settings.risk, runner),
  sweep: async (data, runner) => trainLabelled(await data.reader('labelled'), data.project.settings.sweep, runner),
  quality: async (data, runner) => assessQuality(await qualityLog(data), data.project.settings.quality, runner),
  experiment: async (data) => paperExperiment(await qualityLog(data), data.project.settings.quality),
  series: async (data, runner) =>
    studySeries(
      await readings(data, 'series'),
      data.has('weather') ? await readings(data, 'weather') : [],
      data.project.settings.series,
      runner,
    ),
};

/** Packs the result here, so that the main thread only has to store it. */
export async function analyse(
  { stored, name }: { stored: Stored; name: AnalysisName },
  runner: Runner,
): Promise<Uint8Array> {
  return pack(await RUN[name](new ProjectData(stored, runner), runner));
}
