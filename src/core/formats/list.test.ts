import { expect, test } from 'vitest';
import { inlineRunner } from '../runner';
import { EXPORT_FORMATS, FORMATS } from './list';
import { checkWritable, openLayers } from './registry';

test('a definition imports its code only outside the renderer', () => {
  const sources = import.meta.glob('./*/format.ts', { query: '?raw', import: 'default', eager: true });
  expect(Object.keys(sources)).toHaveLength(FORMATS.length);
  const lines = Object.values(sources).flatMap((source) => source.split('\n'));
  expect(lines.filter((line) => line.includes('import(') && !line.includes('import.meta.env.SSR &&'))).toEqual([]);
});

test('formats that share an extension can be told apart', () => {
  const untested = FORMATS.filter((format) => !format.recognises).flatMap((format) => format.extensions);
  expect(untested).toEqual([...new Set(untested)]);
});

test('the hints name every format', async () => {
  const opening = openLayers([{ name: 'pipes.unknown', bytes: new Uint8Array(1) }], { runner: inlineRunner() });
  for (const { label } of FORMATS) await expect(opening).rejects.toThrow(label);
  for (const extension of EXPORT_FORMATS) expect(() => checkWritable('pipes.unknown')).toThrow(`.${extension}`);
});
