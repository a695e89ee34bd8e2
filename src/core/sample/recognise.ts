import type { Table } from '../table/table';

/** The name that the sample's register carries inside its GeoJSON, whatever the file is called. */
const SAMPLE_LAYER = 'synthetic_pipes';
const SAMPLE_COLUMNS = [
  'pipe_id',
  'dma',
  'street',
  'function',
  'material',
  'diameter_mm',
  'length_m',
  'installed',
  'soil',
];

/** The name alone would not do, since a real register of plastic pipes may well be called "synthetic". */
export function isSampleTown({ name, columns }: Table): boolean {
  return name === SAMPLE_LAYER && SAMPLE_COLUMNS.every((wanted, at) => columns[at]?.name === wanted);
}
