import { LINE } from '../../geometry/geometry';
import { shapeLengths } from '../../geometry/measure';
import type { LengthUnit } from '../../lengths';
import { METRES } from '../../lengths';
import { median, quantiles } from '../../numeric/arrays';
import type { Numbers, TableReader } from '../../table/reader';
import type { RowSieve } from '../../table/row-filter';
import type { Column } from '../../table/table';
import { squashed } from '../../table/text';
import { splitHeader } from '../../table/units';
import { figure, msg } from '../../wording/message';

// The thresholds by which units are guessed were all chosen by judgement.

/** Metres. No pipe is given a length of 0, since rates are divided by it. */
const SHORTEST = 0.01;
/** Millimetres. A diameter beyond these is a code for "unknown", or a slip. */
const NARROWEST = 5;
export const WIDEST = 5000;
/** The usual nominal sizes that tell inches from millimetres. */
const INCH_SIZES = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 14, 16, 18, 24];
const MILLIMETRE_SIZES = [25, 32, 40, 50, 63, 65, 75, 80, 90, 100, 110];
/** Two, three and four inches in millimetres, rounded or cut short. */
const CONVERTED_SIZES = [50.8, 51, 76, 76.2, 101, 101.6, 102];
/** Trunk mains go up in steps of six inches. Those that are also round numbers of centimetres are left out. */
const TRUNK_INCH_SIZES = [24, 36, 42, 48, 54, 66, 72, 78, 84, 96];
/** One or two of those may turn up in any unit. */
const LEAST_TRUNK_SIZES = 3;
/** The share of diameters that must be among a unit's usual sizes. */
const LEAST_USUAL_SHARE = 0.3;
/** A register's widest pipes are under about 3 m, which is 120 inches. */
const WIDEST_IN = { inches: 120, metres: 3 };
/** The bounds on its median diameter, in each unit. */
const MEDIAN_IN = { mostMetres: 0.5, mostInches: 16, leastMillimetres: 20 };
/** A length column is in a unit if that puts it within this log ratio of the drawn lines: about 10%. */
const UNIT_TOLERANCE = 0.1;
/** If the quartiles of its ratio to the drawn lines are this close, a column was itself computed from the lines. */
const COMPUTED_SPREAD = 1.02;
/** A median length below this is unlikely to be in metres. */
const LEAST_MEDIAN_METRES = 0.5;

const positive = (value: number) => (value > 0 ? value : NaN);

/** In metres. A unit written in a cell outranks the column's. */
function inMetres({ values, cellAt }: Numbers, unit: LengthUnit): Float64Array {
  return values.map((value, row) => value * METRES[cellAt(row)?.unit ?? unit]);
}

/** The positive values that have no unit written in their cell; NaN for the others. */
function bareValues({ values, cellAt }: Numbers): Float64Array {
  return values.map((value, row) => (cellAt(row)?.unit ? NaN : positive(value)));
}

function diameterUnitOf(reader: TableReader, column: Column, numbers: Numbers): LengthUnit {
  const bare = bareValues(numbers);
  const [middle, high] = quantiles(bare, [0.5, 0.98]);
  const { unit } = splitHeader(column.name);
  // A Shapefile cuts "diameter_mm" to "diameter_m", so a header is believed only if it gives a possible pipe.
  const isImpossible = unit !== undefined && middle * METRES[unit] * 1000 > WIDEST;
  const stated = reader.answer('diameter-unit', column) ?? (isImpossible ? undefined : unit);
  if (stated) return stated;
  if (Number.isNaN(middle) || high > WIDEST_IN.inches) return 'mm';
  if (middle < MEDIAN_IN.mostMetres && high < WIDEST_IN.metres) return 'm';
  const known = bare.filter((value) => value > 0);
  const areOften = (sizes: number[]) =>
    known.filter((value) => sizes.includes(value)).length / known.length > LEAST_USUAL_SHARE;
  if (middle <= MEDIAN_IN.mostInches && areOften(INCH_SIZES)) return 'in';
  if (middle >= MEDIAN_IN.leastMillimetres && areOften([...MILLIMETRE_SIZES, ...CONVERTED_SIZES])) return 'mm';
  const trunkSizes = TRUNK_INCH_SIZES.filter((size) => known.includes(size));
  if (trunkSizes.length >= LEAST_TRUNK_SIZES && areOften(trunkSizes)) return 'in';
  return reader.ask(
    'diameter-unit',
    column,
    msg`${column.name} has no unit, and a typical value of ${figure(middle, 'rounded')} could be in several. Which is it?`,
    [
      ['mm', msg`Millimetres`],
      ['in', msg`Inches`],
      ['cm', msg`Centimetres`],
    ],
  );
}

/** Each row's diameter in millimetres, and whether the column is mostly in inches. */
export function readDiameters(
  reader: TableReader,
  column: Column | undefined,
): { values: Float64Array; imperial: boolean } {
  if (!column) return { values: new Float64Array(reader.table.rowCount).fill(NaN), imperial: false };
  const numbers = reader.numbers(column);
  const unit = diameterUnitOf(reader, column, numbers);
  if (unit !== 'mm') reader.note(msg`${column.name} is read in ${unit === 'in' ? msg`inches` : unit}`);
  const values = inMetres(numbers, unit).map((metres) =>
    metres * 1000 >= NARROWEST && metres * 1000 <= WIDEST ? Math.round(metres * 1e4) / 10 : NaN,
  );
  const cellsInInches = numbers.values.filter((_, row) => numbers.cellAt(row)?.unit === 'in').length;
  return { values, imperial: unit === 'in' || cellsInInches > values.length / 2 };
}

/** The unit of a length column; nothing if the drawn lines should be measured instead. */
function lengthUnitOf(
  reader: TableReader,
  column: Column,
  numbers: Numbers,
  drawn: Float64Array,
  imperial: boolean,
): LengthUnit | undefined {
  const stated = reader.answer('length-unit', column) ?? splitHeader(column.name).unit;
  if (stated) return stated;
  const bare = bareValues(numbers);
  const [low, ratio, high] = quantiles(
    bare.map((value, row) => drawn[row] / value),
    [0.25, 0.5, 0.75],
  );
  if (reader.table.geometry?.geographic && !Number.isNaN(ratio)) {
    // A GIS keeps its own length column in the layer's units, which may be degrees or stretched Mercator metres.
    if (/^(shape|stlen)/.test(squashed(column.name))) return undefined;
    const unit = (['m', 'ft', 'km', 'mi'] as const).find(
      (candidate) => Math.abs(Math.log(ratio / METRES[candidate])) < UNIT_TOLERANCE,
    );
    if (unit || high / low < COMPUTED_SPREAD) return unit;
  }
  const typical = median(bare);
  if (Number.isNaN(typical)) return 'm';
  if (!imperial && typical >= LEAST_MEDIAN_METRES) return 'm';
  const reason = imperial
    ? msg`the diameters are in inches`
    : msg`a typical value is only ${figure(typical, 'rounded')}`;
  return reader.ask('length-unit', column, msg`${column.name} has no unit, and ${reason}. Which is it in?`, [
    ['m', msg`Metres`],
    ['ft', msg`Feet`],
    ['km', msg`Kilometres`],
    ['mi', msg`Miles`],
  ]);
}

/** In true metres: from the length column where it has a value, or else from the line. NaN if neither has one. */
export function readLengths(
  reader: TableReader,
  sieve: RowSieve,
  column: Column | undefined,
  imperial: boolean,
): Float64Array {
  const { geometry, rowCount } = reader.table;
  const drawn = geometry
    ? shapeLengths(geometry).map((length, row) => (geometry.kinds[row] === LINE ? length : NaN))
    : new Float64Array(rowCount).fill(NaN);
  const numbers = column && reader.numbers(column);
  const unit = column && numbers && lengthUnitOf(reader, column, numbers, drawn, imperial);
  if (column && unit !== 'm')
    reader.note(
      unit
        ? msg`${column.name} is read in ${unit}`
        : msg`Lengths are measured from the lines, since ${column.name} is in the layer's own units`,
    );
  const given = numbers && unit ? inMetres(numbers, unit) : undefined;
  const measured = (row: number) => !(given && given[row] > 0) && drawn[row] >= 0;
  if (given) sieve.remark('assumed', msg`No length is given, so the line is measured`, measured);
  else if (!geometry?.geographic)
    sieve.remark('assumed', msg`With no coordinate system, the drawing is taken to be in metres`, measured);
  return drawn.map((length, row) => {
    const metres = measured(row) || !given ? length : given[row];
    return metres >= 0 ? Math.max(SHORTEST, Math.round(metres * 1000) / 1000) : NaN;
  });
}
