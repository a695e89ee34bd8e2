import { datasetName } from '../../core/formats/datasets';
import { KINDS } from '../../core/intake/kinds';
import { DEFAULT_TITLE } from '../../core/report/settings';
import type { Runner } from '../../core/runner';
import { msg } from '../../core/wording/message';
import { translate } from '../../core/wording/translate';
import type { AnalysisName } from '../projects/analyses';
import { writeReport } from '../write-report';
import type { ProjectData } from './project-data';

/** Only results that are up to date go into it. */
export async function projectReport(data: ProjectData, format: 'pdf' | 'xlsx', runner: Runner): Promise<Uint8Array> {
  const { settings, sources, synthetic, logo } = data.project;
  const { report, risk, bands, currency } = settings;
  const current = async <Name extends AnalysisName>(name: Name) =>
    data.isCurrent(name) ? data.result(name) : undefined;
  const { forecast } = await data.currentResult('risk');
  const { tables } = await data.currentResult('check');
  const kinds = KINDS.filter((kind) => tables[kind] && !['labelled', 'frequencies', 'table', 'fresh'].includes(kind));
  const ofKind = (kind: string) => sources.filter((source) => source.kind === kind);
  const files = new Map(
    kinds
      .flatMap(ofKind)
      .flatMap((source) => source.files.map(({ name, size, blob }) => [blob, { name, size, sha256: blob }])),
  );
  runner.report({ stage: msg`Laying out the report` });
  const inputs = {
    title: report.title.trim() || translate(DEFAULT_TITLE),
    omit: report.omit,
    synthetic,
    settings: risk,
    bands,
    currency,
    forecast,
    evidence: await current('evidence'),
    appraisal: report.omit.includes('plan') ? undefined : await current('plan'),
    quality: await current('quality'),
    study: await current('series'),
    findings: kinds.map((kind) => ({
      file: ofKind(kind)
        .map((source) => datasetName(source.files))
        .join(', '),
      rows: tables[kind]?.rowCount ?? 0,
      findings: tables[kind]?.findings ?? [],
    })),
    files: [...files.values()],
  };
  return writeReport(inputs, format, logo && (await data.file(logo)).bytes);
}
