import type { StoredFile } from '../analysis/workspace';
import type { Chart } from '../charts/plot';
import type { Reading } from '../import/reading';
import type { Evidence } from '../pipes/evidence/evidence';
import type { Forecast } from '../pipes/forecast';
import type { Assessment } from '../quality/assess';
import type { Appraisal } from '../renewal/programme/appraisal';
import type { Study } from '../series/study';
import type { Message } from '../wording/message';
import type { MapFigure } from './map';
import type { SectionName } from './settings';

export interface ReportInputs {
  title: string;
  omit: SectionName[];
  synthetic: boolean;
  version: string;
  /** The name of the file, if a saved model was applied. */
  savedModel?: string;
  seed: number;
  bands: number[];
  currency: string;
  forecast: Forecast;
  evidence?: Evidence;
  /** Why there is no evidence, if a back-test was refused. */
  whyUntested?: Message;
  appraisal?: Appraisal;
  quality?: Assessment;
  study?: Study;
  readings: Reading[];
  files: StoredFile[];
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
