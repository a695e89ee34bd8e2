import type { Chart } from '../charts/plot';
import type { Evidence } from '../pipes/evidence/backtest';
import type { Forecast } from '../pipes/forecast';
import type { RiskSettings } from '../pipes/settings';
import type { Assessment } from '../quality/assess';
import type { Appraisal } from '../renewal/programme/appraisal';
import type { Study } from '../series/study';
import type { Finding } from '../table/mapping';
import type { MapFigure } from './map';
import type { SectionName } from './settings';

export interface ReportInputs {
  title: string;
  omit: SectionName[];
  synthetic: boolean;
  version: string;
  settings: RiskSettings;
  bands: number[];
  currency: string;
  forecast: Forecast;
  evidence?: Evidence;
  appraisal?: Appraisal;
  quality?: Assessment;
  study?: Study;
  findings: { file: string; rows: number; findings: Finding[] }[];
  files: { name: string; size: number; sha256: string }[];
}

/** A number keeps its value for the workbook, and has its text for the page. */
export type Cell = string | { value: number; text: string };

export interface ReportTable {
  title: string;
  headers: string[];
  rows: Cell[][];
  /** The page shows only so many rows; the workbook has all. */
  most?: number;
  /** The column that takes up the spare width, or -1 for none. */
  wide?: number;
}

export type Block =
  | { text: string; tone?: 'note' | 'warning' | 'heading' }
  | { figures: { value: string; label: string }[] }
  | { table: ReportTable }
  | { charts: Chart[]; height: number }
  | { maps: MapFigure[]; height: number };

export interface Section {
  name: SectionName;
  blocks: Block[];
}

export function numberCell(value: number, format: (value: number) => string): Cell {
  return { value, text: format(value) };
}

export function notes(lines: (string | false | undefined)[]): Block[] {
  return lines.flatMap((text) => (text ? { text, tone: 'note' } : []));
}
