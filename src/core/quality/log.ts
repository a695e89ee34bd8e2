import { isoDate } from '../calendar';
import { InputError } from '../errors';
import { type Geometry, takeShapes } from '../geometry/geometry';
import { gather, indicesWhere } from '../numeric/arrays';
import { type Categories, noCategories, readCategories, takeCategories } from '../table/categories';
import type { TableReader } from '../table/reader';
import { isMeasure, nameScore } from '../table/roles';
import { RowSieve } from '../table/row-filter';
import { setAsideStrayDates } from '../table/stray-dates';
import { asText, type Column, cellText, fileNames } from '../table/table';
import { squashed, unaccented } from '../table/text';
import { readTimes } from '../table/timestamps';
import { anyWordOf } from '../table/vocabulary';
import { msg, quoted } from '../wording/message';
import { INDICATOR_ROLES, type QualityRoles, qualityRoles } from './roles';

export interface Indicator {
  /** Its role if it has one, or else its name. */
  key: string;
  /** As the file calls it. */
  name: string;
  values: Float64Array;
}

/** Samples in order of time. */
export interface QualityLog {
  time: Float64Array;
  sites: Categories;
  indicators: Indicator[];
  /** A point for each site. */
  places?: Geometry;
}

export const BACTERIA = ['ecoli', 'coliform'];

const isAbsent = anyWordOf('absentWords');
const isPresent = anyWordOf('presentWords');
/** From the wettest down, since "rain" is within "heavy rain". */
const WETNESS = [anyWordOf('stormy'), anyWordOf('rainy'), anyWordOf('cloudy'), anyWordOf('sunny')];

/** Added to a result such as ">5", so that it fails a limit of 5. */
const JUST_ABOVE = 1e-6;

/** 0 for a word that means absent, 1 for one that means present, and otherwise NaN. */
function presenceOf(text: string): number {
  if (isAbsent(text)) return 0;
  return isPresent(text) ? 1 : NaN;
}

function inStandardUnit(value: number, key: string, unit: string): number {
  if (key === 'temperature') return /(^|[(°])f\)?$/.test(unit) ? ((value - 32) * 5) / 9 : value;
  return (key === 'chlorine' || key === 'cod_mn') && /[uμ]g\/l|ppb/.test(unit) ? value / 1000 : value;
}

/** Gives the function that reads a row of results as some indicator. A result below a limit counts as half of it. */
function resultReader(
  reader: TableReader,
  source: Column,
  unitOf: (row: number) => string,
): (row: number, key: string) => number {
  const column = asText(source);
  const wetness = column.values.map((text) => WETNESS.findIndex((test) => test(text)));
  const words = column.values.map(presenceOf);
  const plain =
    source.kind === 'number'
      ? source
      : {
          ...column,
          values: column.values.map((text, code) => (Number.isNaN(words[code]) && wetness[code] < 0 ? text : '')),
        };
  const { values, cellAt } = reader.numbers(plain);
  return (row, key) => {
    const code = column.codes[row];
    if (key === 'weather' && wetness[code] >= 0) return WETNESS.length - 1 - wetness[code];
    const bacteria = BACTERIA.includes(key);
    if (words[code] === 0 || (bacteria && words[code] === 1)) return words[code];
    const bound = cellAt(row)?.bound;
    let value = values[row];
    if (bound === 'below') value = bacteria ? 0 : value / 2;
    if (bound === 'above') value += JUST_ABOVE;
    return inStandardUnit(value, key, unitOf(row));
  };
}

/** Loggers write codes such as -999 for "no reading". */
function isImpossible(key: string, value: number): boolean {
  if (key === 'temperature') return Math.abs(value) > 98;
  return Object.hasOwn(INDICATOR_ROLES, key) && (value < 0 || (key === 'ph' && value > 14));
}

function wideIndicators(reader: TableReader, roles: QualityRoles): Indicator[] {
  return reader.table.columns.flatMap((column) => {
    const role = Object.entries(roles).find(([, other]) => other === column)?.[0];
    if (role ? !Object.hasOwn(INDICATOR_ROLES, role) : !isMeasure(column)) return [];
    const key = role ?? column.name;
    const unit = unaccented(column.name);
    const read = resultReader(reader, column, () => unit);
    return { key, name: column.name, values: new Float64Array(reader.table.rowCount).map((_, row) => read(row, key)) };
  });
}

/** The most kinds of test in a long log; more suggests that the column is not one of parameters. */
const MOST_PARAMETERS = 300;

/** A long log's rows of one site and time make one sample, as far as they are of different parameters. */
function longIndicators(
  reader: TableReader,
  { parameter, value, unit }: QualityRoles,
  rows: Int32Array,
  sampleKey: (row: number) => string,
): { indicators: Indicator[]; firstRows: Int32Array } {
  const { codes, labels } = readCategories(parameter as Column);
  if (labels.length > MOST_PARAMETERS)
    throw new InputError(
      msg`${parameter?.name ?? ''} has ${labels.length} different values; the limit is ${MOST_PARAMETERS} parameters.`,
    );
  const keys = [...labels];
  for (const [role, spec] of Object.entries(INDICATOR_ROLES)) {
    const scores = labels.map((label, code) => (keys[code] === label ? nameScore(label, spec) : 0));
    const best = Math.max(...scores);
    // Every name for a kind of bacteria must raise the alarm; of other names, only the likeliest has the role.
    for (const [code, score] of scores.entries())
      if (score > 0 && (score === best || BACTERIA.includes(role))) keys[code] = role;
  }
  const read = resultReader(reader, value as Column, (row) =>
    unaccented(unit ? cellText(unit, row) : labels[codes[row]]),
  );
  const found = new Map([...new Set(keys)].map((key) => [key, new Map<number, number>()]));
  const latest = new Map<string, number>();
  const firstRows: number[] = [];
  for (const row of rows) {
    const results = found.get(keys[codes[row]]);
    if (!results) continue;
    let sample = latest.get(sampleKey(row));
    if (sample === undefined || results.has(sample)) {
      sample = firstRows.length;
      firstRows.push(row);
      latest.set(sampleKey(row), sample);
    }
    results.set(sample, read(row, keys[codes[row]]));
  }
  const indicators = [...found].map(([key, results]) => ({
    key,
    name: labels[keys.indexOf(key)],
    values: new Float64Array(firstRows.length).map((_, sample) => results.get(sample) ?? NaN),
  }));
  return { indicators, firstRows: new Int32Array(firstRows) };
}

/** Samples, each with the first row that it came from. */
interface Samples {
  indicators: Indicator[];
  rows: Int32Array;
}

/** Takes out the samples whose dates were set aside, with a warning for any that would have raised an alarm. */
function withoutStrays(reader: TableReader, samples: Samples, strays: Set<number>, times: Float64Array): Samples {
  if (strays.size === 0) return samples;
  const { indicators, rows } = samples;
  for (const { name, values } of indicators.filter(({ key }) => BACTERIA.includes(key))) {
    const positive = new Set(rows.filter((row, sample) => strays.has(row) && values[sample] > 0));
    const dates = quoted([...new Set(Array.from(positive, (row) => isoDate(times[row])))]);
    reader.find(
      'warning',
      msg`${name} was found in a sample that is set aside for its date (${dates}), so it raises no alarm. Correct the date, or keep the row`,
      (row) => positive.has(row),
    );
  }
  const kept = indicesWhere(rows.length, (sample) => !strays.has(rows[sample]));
  return {
    indicators: indicators.map((indicator) => ({ ...indicator, values: gather(indicator.values, kept) })),
    rows: gather(rows, kept),
  };
}

export function readQualityLog(reader: TableReader): QualityLog {
  const { table } = reader;
  const roles = qualityRoles(table, reader.mapping);
  const file = fileNames(table);
  if (table.rowCount === 0) throw new InputError(msg`${file} has a header but no samples.`);
  if (!roles.date)
    throw new InputError(
      msg`${file} does not look like a water-quality log: no column of dates was found. Check the file, or say which column holds the date.`,
    );
  const sieve = new RowSieve(reader);
  const times = readTimes(reader, roles.date, roles.time);
  sieve.setAsideUndated(roles.date, times);
  // Rows with stray dates are read with the rest, so that none can take a bacteria result away unseen.
  let rows = sieve.kept().sort((a, b) => times[a] - times[b] || a - b);
  const strays = setAsideStrayDates(reader, sieve, roles.date, times);
  const named = roles.site ? readCategories(roles.site) : noCategories(table.rowCount);
  const sites = named.codes.includes(-1)
    ? { codes: named.codes.map((code) => code + 1), labels: ['', ...named.labels] }
    : named;
  if (roles.site)
    sieve.remark('assumed', msg`It names no site, so it is kept apart from the others`, (row) => named.codes[row] < 0);
  if (rows.length === 0) throw new InputError(msg`Every row of ${file} was set aside.`);

  let indicators: Indicator[];
  if (roles.parameter && roles.value)
    ({ indicators, firstRows: rows } = longIndicators(
      reader,
      roles,
      rows,
      (row) => `${sites.codes[row]} ${times[row]}`,
    ));
  else
    indicators = wideIndicators(reader, roles).map((indicator) => ({
      ...indicator,
      values: gather(indicator.values, rows),
    }));
  if (indicators.length === 0)
    throw new InputError(msg`${file} has no columns of results. Check the file, or say which column is which.`);
  ({ indicators, rows } = withoutStrays(reader, { indicators, rows }, strays, times));
  for (const { key, name, values } of indicators) {
    const impossible = new Set(rows.filter((_, sample) => isImpossible(key, values[sample])));
    if (impossible.size > 0)
      sieve.remark('assumed', msg`${name} has an impossible value, so it counts as missing`, (row) =>
        impossible.has(row),
      );
    values.set(values.map((value) => (isImpossible(key, value) ? NaN : value)));
  }
  const placeRows = new Int32Array(sites.labels.length).fill(rows[0]);
  for (const row of rows)
    if (table.geometry?.kinds[row] || sites.codes[placeRows[sites.codes[row]]] !== sites.codes[row])
      placeRows[sites.codes[row]] = row;
  return {
    time: gather(times, rows),
    sites: takeCategories(sites, rows),
    indicators,
    places: table.geometry && takeShapes(table.geometry, placeRows),
  };
}

/** A standard names an indicator by its role or by its column. */
export function findIndicator<Named extends Pick<Indicator, 'key' | 'name'>>(
  indicators: Named[],
  wanted: string,
): Named | undefined {
  const loose = squashed(wanted);
  const bare = (name: string) => squashed(name.replace(/[([].*/, ''));
  return (
    indicators.find(({ key }) => squashed(key) === loose) ??
    indicators.find(({ name }) => squashed(name) === loose) ??
    indicators.find(({ name }) => bare(name) === loose)
  );
}
