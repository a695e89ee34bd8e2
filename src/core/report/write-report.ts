/// <reference types="electron-vite/node" />
import regular from '@expo-google-fonts/noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf?asset';
import bold from '@expo-google-fonts/noto-sans-sc/600SemiBold/NotoSansSC_600SemiBold.ttf?asset';
import type { ReportInputs } from './blocks';
import { reportSections } from './sections';

/** Noto Sans SC ships with the app, and covers Vietnamese and Chinese. */
export async function reportAsPdf(inputs: ReportInputs, logo?: Uint8Array): Promise<Uint8Array> {
  const { writePdf } = await import('./pdf');
  return writePdf(reportSections(inputs), inputs, [regular, bold], logo);
}

export async function reportAsWorkbook(inputs: ReportInputs): Promise<Uint8Array> {
  const { writeReportWorkbook } = await import('./workbook');
  return writeReportWorkbook(reportSections(inputs));
}
